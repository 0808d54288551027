package io.pqax.cli;

import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Sku;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that gives advice. */
final class AdviceOptions {
    @Option(
            names = "--settings",
            paramLabel = "FILE",
            description = "A JSON file of thresholds, silenced rules, and the tables that serve Direct Lake.")
    private @Nullable Path file;

    @Option(
            names = "--sku",
            paramLabel = "SKU",
            description = "The capacity, such as F64, whose Direct Lake guardrails are checked.")
    private @Nullable String sku;

    boolean areGiven() {
        return file != null || sku != null;
    }

    AdviceSettings settings() {
        return withSku(file == null ? AdviceSettings.DEFAULT : AdviceSettings.read(file));
    }

    AdviceSettings settingsOr(Path defaultFile) {
        return withSku(AdviceSettings.read(file == null ? defaultFile : file));
    }

    private AdviceSettings withSku(AdviceSettings settings) {
        return sku == null ? settings : settings.withSku(Sku.of(sku));
    }
}
