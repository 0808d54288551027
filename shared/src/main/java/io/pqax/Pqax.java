package io.pqax;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.collect.Source;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.export.Exported;
import io.pqax.export.Exporter;
import io.pqax.format.FootprintReader;
import io.pqax.job.SourceCollection;
import io.pqax.report.Report;
import io.pqax.storage.LocalStore;
import java.nio.file.Path;
import java.util.List;

/**
 * The short way into the library. A failure that a user can mend is a {@link PqaxException}.
 *
 * <pre>{@code
 * Path footprint = Path.of("lake.pqax");
 * Pqax.collect(Path.of("lake")).to(footprint);
 * Advice advice = Pqax.advise(footprint);
 * Pqax.export(footprint, Path.of("export"), ExportFormat.DELTA);
 * }</pre>
 */
public final class Pqax {
    private Pqax() {}

    /** The collection of any local folder, which starts with {@link SourceCollection#to}. */
    public static SourceCollection collect(Path folder) {
        return collect(new Source.Folder(folder.toAbsolutePath().normalize()));
    }

    public static SourceCollection collect(Source source) {
        return new SourceCollection(source);
    }

    public static Advice advise(Path footprint) {
        return advise(footprint, AdviceSettings.DEFAULT);
    }

    public static Advice advise(Path footprint, AdviceSettings settings) {
        try (FootprintReader reader = FootprintReader.open(footprint)) {
            return Advisor.advise(reader, settings);
        }
    }

    /** Writes the footprint's report, one HTML page. */
    public static void report(Path footprint, Path page) {
        Report.of(List.of(footprint), AdviceSettings.DEFAULT).write(page);
    }

    /** Adds the footprint to the export in a local folder, unless it is there already. */
    public static Exported export(Path footprint, Path folder, ExportFormat format) {
        return new Exporter(new LocalStore(folder), ExportOptions.of(format)).export(footprint);
    }
}
