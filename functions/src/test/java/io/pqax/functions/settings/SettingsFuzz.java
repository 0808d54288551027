package io.pqax.functions.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.advice.AdviceSettings;
import io.pqax.internal.InputException;
import io.pqax.table.SharingProfile;
import java.util.Map;

/** Any text, as targets, advice settings or a sharing profile, is accepted or refused with the parser's own words. */
public final class SettingsFuzz {
    private SettingsFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        try {
            Settings.of(Map.of("PQAX_STORAGE_URL", "https://127.0.0.1:1", "PQAX_TARGETS", text));
        } catch (InputException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        }
        acceptsOrExplains(() -> AdviceSettings.parse(text));
        acceptsOrExplains(() -> SharingProfile.parse(input));
    }

    /** A subclass, or an exception thrown by a library, would be an accident. */
    private static void acceptsOrExplains(Runnable parser) {
        try {
            parser.run();
        } catch (InputException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        } catch (IllegalArgumentException refused) {
            if (refused.getClass() != IllegalArgumentException.class
                    || !refused.getStackTrace()[0].getClassName().startsWith("io.pqax.")) {
                throw refused;
            }
        }
    }
}
