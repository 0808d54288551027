package io.pqax.cli;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import io.pqax.advice.AdviceSettings;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collected;
import io.pqax.collect.Source;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.format.FootprintReader;
import io.pqax.measure.TableListing;
import io.pqax.measure.TableOrder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "The nightly job: collect, validate, export and report. With no source, the sample lakehouse.",
        customSynopsis = "pqax run [SOURCE] [OPTIONS]",
        footer = SourceOptions.HELP)
@SuppressWarnings("NullAway.Init")
final class RunCommand implements Callable<Integer> {
    /** The launcher sets this system property to the sample's folder. */
    static final String SAMPLE = "pqax.sample";

    private static final int TABLES_SHOWN = 10;

    @Spec
    private CommandSpec spec;

    @Mixin
    private SourceOptions sourceOptions;

    @Option(names = "--to", paramLabel = "DIR", description = "For the outputs and the cache. Default pqax-out.")
    private Path to = Path.of("pqax-out");

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "Of the export: delta (the default), parquet or csv.")
    private ExportFormat format = ExportFormat.DELTA;

    @Option(names = "--details", description = "Also export a row for each file, row group and column chunk.")
    private boolean details;

    @Option(names = "--no-cache", description = "Read everything again, and keep nothing for the next run.")
    private boolean noCache;

    @Mixin
    private AdviceOptions adviceOptions;

    @Mixin
    private CollectionOptions collecting;

    @Override
    public Integer call() throws IOException {
        Source source = sourceOptions.given().orElseGet(this::sample);
        CollectOptions options = collecting.options(source, to);
        AdviceSettings settings = adviceOptions.settings();
        OutputFolder folder = OutputFolder.of(to, source, options.selection());
        Destinations.requireApart("--to", to, source);
        Destinations.requireFolder("--to", to);
        Destinations.requireFolder("--to", folder.history());
        Destinations.requireFile("--to", folder.latest());
        Path file = folder.footprintAt(Instant.now());

        Collected collected = collecting.collect(source, options, noCache ? null : folder.cache(), file);
        if (!collected.validation().isValid() || collected.tablesRead() == 0) {
            // It stays out of the history, where it would read as a night on which every byte vanished.
            Path setAside = Files.move(file, to.resolve("failed.pqax"), REPLACE_EXISTING);
            boolean isValid = collected.validation().isValid();
            spec.commandLine()
                    .getErr()
                    .println("pqax run: " + (isValid ? "No table could be read" : "The footprint is invalid")
                            + ", so nothing was exported. See " + setAside + ".");
            return isValid ? Commands.FAILED : Commands.INVALID;
        }
        folder.publish(file);
        try (FootprintReader footprint = FootprintReader.open(file)) {
            PrintWriter out = spec.commandLine().getOut();
            out.println();
            TableListing.of(folder.latest().getFileName().toString(), footprint, TableOrder.WASTE, TABLES_SHOWN)
                    .print(out);
            out.println();
            out.println("Footprint  " + folder.latest());
            ExportOptions export = ExportOptions.of(format).withTarget(folder.target());
            boolean isComplete = new Outputs(
                            folder, file, footprint, out, spec.commandLine().getErr())
                    .write(settings, details ? export : export.withoutDetails());
            return isComplete ? Commands.FINE : Commands.FAILED;
        }
    }

    private Source sample() {
        String sample = System.getProperty(SAMPLE);
        if (sample == null) {
            throw new ParameterException(spec.commandLine(), "Name a source, or start pqax through its launcher.");
        }
        return new Source.Local(Path.of(sample), List.of());
    }
}
