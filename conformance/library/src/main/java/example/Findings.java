package example;

import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collector;
import io.pqax.collect.Source;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.export.Exporter;
import io.pqax.format.FootprintReader;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import java.nio.file.Path;
import java.time.Clock;

/** {@code Findings LAKE OUT} collects a local folder, exports its footprint and prints the advice. */
public final class Findings {
    private Findings() {}

    public static void main(String[] arguments) {
        LocalStore out = new LocalStore(Path.of(arguments[1]));
        Path file = out.path("footprint.pqax");
        Storage storage = new Storage(
                () -> {
                    throw new IllegalStateException("A local folder needs no credential.");
                },
                new Traffic(4));

        Source source = new Source.Folder(Path.of(arguments[0]));
        new Collector(source, CollectOptions.DEFAULT, storage, out.at("work"), null, Clock.systemUTC())
                .collectAll(file, Collector.Progress.SILENT);
        out.deleteFolder("work");

        new Exporter(out.at("export"), ExportOptions.of(ExportFormat.DELTA)).export(file);
        try (FootprintReader footprint = FootprintReader.open(file)) {
            Advisor.advise(footprint, AdviceSettings.DEFAULT)
                    .findings()
                    .forEach(finding -> System.out.println(finding.table() + ": " + finding.action()));
        }
    }
}
