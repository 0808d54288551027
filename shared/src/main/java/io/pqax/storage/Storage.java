package io.pqax.storage;

import com.azure.core.credential.TokenCredential;
import io.pqax.storage.internal.Locations;
import io.pqax.storage.internal.StoreProvider;
import io.pqax.storage.internal.azure.AzureProvider;
import io.pqax.storage.internal.azure.Identity;
import io.pqax.storage.internal.azure.Tokens;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Opens stores by location, all under one identity and one limit. Safe for many threads. */
public final class Storage {
    private final Identity identity;
    private final Traffic traffic;
    private final AzureProvider azure;
    private final List<StoreProvider> providers;

    /** For local paths, which need no credential. */
    public Storage(Traffic traffic) {
        this(Identity.none(), traffic);
    }

    /** The credential is asked for at the first request to Azure, so local use never builds it. */
    public Storage(Supplier<TokenCredential> credential, Traffic traffic) {
        this(new Identity(credential), traffic);
    }

    private Storage(Identity identity, Traffic traffic) {
        this.identity = identity;
        this.traffic = traffic;
        this.azure = new AzureProvider(identity.tokens(Tokens.STORAGE_SCOPE));
        this.providers = List.of(azure);
    }

    /**
     * The store at a local path, {@code https://host/container/folder} or {@code abfss://container@host/folder}, with
     * names unescaped. A {@code .blob.} host is a flat account, and so is the emulator's
     * {@code https://host:port/devstoreaccount1/container/folder}. Makes no request.
     *
     * @throws IllegalArgumentException if the location has none of these forms
     */
    public WritableStore open(String location) {
        if (!Locations.isUrl(location)) {
            return new LocalStore(Path.of(location), traffic);
        }
        String scheme = location.substring(0, location.indexOf(':')).toLowerCase(Locale.ROOT);
        return providers.stream()
                .filter(provider -> provider.schemes().contains(scheme))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No storage is known for " + scheme
                        + "://. A location must be https://host/container/folder or abfss://container@host/folder."
                        + (scheme.equals("http")
                                ? " Plain http is refused, because a token would travel over it."
                                : "")))
                .open(location, traffic);
    }

    /** The same token, with requests counted in {@code other}, which comes from {@link Traffic#separateCounts}. */
    public Storage counting(Traffic other) {
        return new Storage(identity, other);
    }

    public Traffic traffic() {
        return traffic;
    }

    /** This identity's token for a service, by its scope, such as {@code https://api.fabric.microsoft.com/.default}. */
    public Tokens tokens(String scope) {
        return identity.tokens(scope);
    }

    /** The names of the workspaces or containers that the identity sees at {@code https://host}, in ordinal order. */
    public List<String> containers(String endpoint) {
        return azure.containers(endpoint, traffic).stream().sorted().toList();
    }
}
