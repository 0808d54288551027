package io.pqax.cli;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.advice.Sku;
import io.pqax.format.FootprintReader;
import io.pqax.job.KeptFootprints;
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

    /** For a footprint that {@code pqax run} has kept, the advice also knows the nights before it and the other sources. */
    Advice advise(Path path, FootprintReader footprint) {
        return KeptFootprints.find(path, footprint)
                .map(night -> KeptFootprints.advice(night, footprint, areGiven() ? settings() : null))
                .orElseGet(() -> Advisor.advise(footprint, settings()));
    }

    AdviceSettings settingsOr(Path defaultFile) {
        return withSku(AdviceSettings.read(file == null ? defaultFile : file));
    }

    private AdviceSettings withSku(AdviceSettings settings) {
        return sku == null ? settings : settings.withSku(Sku.of(sku));
    }
}
