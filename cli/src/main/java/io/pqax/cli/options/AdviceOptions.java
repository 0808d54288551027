package io.pqax.cli.options;

import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Sku;
import io.pqax.job.KeptFootprints;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that gives advice. */
public final class AdviceOptions {
    @Option(
            names = "--settings",
            paramLabel = "FILE",
            description = "A JSON file of teams, prices, thresholds, and silenced or accepted findings.")
    private @Nullable Path file;

    @Option(
            names = "--sku",
            paramLabel = "SKU",
            description = "The capacity, such as F64, whose Direct Lake guardrails are checked.")
    private @Nullable String sku;

    public boolean areGiven() {
        return file != null || sku != null;
    }

    public AdviceSettings settings() {
        return withSku(file == null ? AdviceSettings.DEFAULT : AdviceSettings.read(file));
    }

    /** The file takes the place of a run's settings, and the SKU of their SKU alone. */
    public KeptFootprints appliedTo(List<Path> footprints, @Nullable String part) {
        AdviceSettings given = settings();
        return new KeptFootprints(footprints, part, areGiven() ? ofRun -> file == null ? withSku(ofRun) : given : null);
    }

    public AdviceSettings settingsOr(Path defaultFile) {
        return withSku(AdviceSettings.read(file == null ? defaultFile : file));
    }

    private AdviceSettings withSku(AdviceSettings settings) {
        return sku == null ? settings : settings.withSku(Sku.of(sku));
    }
}
