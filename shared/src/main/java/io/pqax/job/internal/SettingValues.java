package io.pqax.job.internal;

import io.pqax.PqaxException;
import io.pqax.advice.AdviceSettings;
import io.pqax.internal.Input;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.Locations;
import java.io.File;
import java.util.function.Supplier;

/** The kinds of value that settings hold, checked at start and not in the middle of the night. */
public final class SettingValues {
    /** Opening a store checks its location and makes no request. */
    private static final Storage OFFLINE = new Storage(
            () -> {
                throw new IllegalStateException("Checking a location needs no identity.");
            },
            new Traffic(1));

    private SettingValues() {}

    /** A storage account, or a local folder that stands in for one. */
    public static String account(Input input) {
        return new File(input.text()).isAbsolute() ? input.text() : endpoint(input);
    }

    static String endpoint(Input input) {
        String url = https(input).replaceFirst("/+$", "");
        if (!url.matches("(?i)https://[a-z0-9.-]+(:\\d{1,5}(/\\w+)?)?")) {
            throw input.wrong("must be https://host, with no container or folder.");
        }
        return url;
    }

    public static String https(Input input) {
        if (!input.text().matches("(?i)https://[a-z0-9.-]+(:\\d{1,5})?(/\\S*)?")) {
            throw input.wrong("must be a URL that starts with https://.");
        }
        return input.text();
    }

    /** A folder in Azure. */
    public static String folder(Input input) {
        if (!Locations.isUrl(input.text())) {
            throw input.wrong("must be https://host/container/folder or abfss://container@host/folder.");
        }
        checked(input, () -> OFFLINE.open(input.text()));
        return input.text();
    }

    /** An error would quote the name, so a secret that was pasted here by mistake must not pass for one. */
    static String settingName(Input input, String secret) {
        if (!input.value().isTextual() || !input.text().matches("\\w{1,64}")) {
            throw input.wrong("must be the name of another setting, which holds the " + secret + ".");
        }
        return input.text();
    }

    /** Azure leaves a Key Vault reference as it is when it cannot follow it. */
    public static String secret(Input input) {
        if (input.text().startsWith("@Microsoft.KeyVault(")) {
            throw input.wrong("is a Key Vault reference that Azure could not resolve. Check that the secret exists, and"
                    + " that the app's identity has the role Key Vault Secrets User.");
        }
        return input.text();
    }

    /** From an object, or from text that holds one. */
    public static AdviceSettings advice(Input input, AdviceSettings fallback) {
        if (!input.isSet()) {
            return fallback;
        }
        String json = input.value().isTextual() ? input.text() : input.value().toString();
        return checked(input, () -> AdviceSettings.parse(json));
    }

    /** Puts the setting's name before the library's refusal. */
    static <T> T checked(Input input, Supplier<T> parse) {
        try {
            return parse.get();
        } catch (IllegalArgumentException | PqaxException e) {
            throw input.wrong("is wrong. " + e.getMessage());
        }
    }
}
