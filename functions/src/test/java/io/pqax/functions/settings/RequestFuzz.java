package io.pqax.functions.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.internal.Input;
import io.pqax.internal.InputException;
import io.pqax.measure.TableOrder;
import java.util.Map;

/** Whatever a caller sends as a body, a query value or a target's name is accepted or is an {@link InputException}. */
public final class RequestFuzz {
    private static final Settings SETTINGS =
            Settings.of(Map.of("PQAX_STORAGE_URL", "https://127.0.0.1:1", "PQAX_TARGETS", """
            [{"name": "one", "endpoint": "https://127.0.0.1:1", "workspace": "w"},
             {"name": "items", "endpoint": "https://127.0.0.1:1", "workspace": "w", "items": ["Sales.Lakehouse"]},
             {"name": "all", "endpoint": "https://127.0.0.1:1", "workspace": "*"}]"""));

    private RequestFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        SETTINGS.findTarget(text);
        SETTINGS.targets().forEach(target -> acceptsOrExplains(() -> Narrowing.parse(text, target)));
        acceptsOrExplains(() -> Input.of("top", text).number(100, 1, 10_000));
        acceptsOrExplains(() -> Input.of("sort", text).choice(TableOrder.WASTE));
    }

    private static void acceptsOrExplains(Runnable parser) {
        try {
            parser.run();
        } catch (InputException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        }
    }
}
