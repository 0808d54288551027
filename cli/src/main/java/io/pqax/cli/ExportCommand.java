package io.pqax.cli;

import io.pqax.advice.AdviceSettings;
import io.pqax.cli.options.AdviceOptions;
import io.pqax.cli.options.Commands;
import io.pqax.cli.options.FootprintFile;
import io.pqax.cli.options.IdentityOptions;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.export.Exported;
import io.pqax.export.Exporter;
import io.pqax.export.LayoutException;
import io.pqax.format.FootprintReader;
import io.pqax.format.PqaxTables;
import io.pqax.format.internal.Timestamps;
import io.pqax.job.KeptFootprints;
import io.pqax.measure.internal.Figures;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.Locations;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        customSynopsis = "pqax export FILE --to=FOLDER [OPTIONS]",
        description = "Add a footprint to a folder of CSV files, Parquet files or Delta tables.")
@SuppressWarnings("NullAway.Init")
final class ExportCommand implements Callable<Integer> {
    private static final int MAX_REQUESTS = 16;

    enum IfExists {
        ERROR,
        SKIP
    }

    @Spec
    private CommandSpec spec;

    @Mixin
    private FootprintFile file;

    @Option(
            names = "--to",
            required = true,
            paramLabel = "FOLDER",
            description =
                    "The folder of the export, created when missing.%nFor parquet and delta, also an https:// or abfss:// URL.")
    private String folder;

    @Option(names = "--format", paramLabel = "FORMAT", description = "csv (the default), parquet or delta.")
    private ExportFormat format = ExportFormat.CSV;

    @Option(
            names = "--if-exists",
            paramLabel = "ACTION",
            description = "When the folder already has the footprint: error (the default) exits with 1, skip with 0.")
    private IfExists ifExists = IfExists.ERROR;

    @Option(
            names = "--target",
            paramLabel = "NAME",
            description = "Also record in pqaz_targets that the footprint belongs to this target.")
    private @Nullable String target;

    @Option(
            names = "--no-details",
            description = "Leave out the tables files, rowGroups, columnChunks and deleteFiles.")
    private boolean noDetails;

    @Option(
            names = "--findings",
            description = "Also write the advice to pqaz_findings, as --settings, --sku and --earlier imply.")
    private boolean findings;

    @Mixin
    private AdviceOptions advice;

    @Option(
            names = "--earlier",
            paramLabel = "FILE",
            description = "An earlier footprint, to tell which findings are new or resolved. Repeat it for several.")
    private List<Path> earlier = new ArrayList<>();

    @Mixin
    private IdentityOptions identity;

    @Override
    public Integer call() {
        WritableStore store = store();
        KeptFootprints kept = advice.appliedTo(List.of(file.path()), file.part());
        return file.read(footprint -> {
            try {
                Exported result = new Exporter(store, options(kept)).export(footprint, fileName());
                return result.wasAlreadyThere() ? reportAlreadyThere(result) : report(result, footprint);
            } catch (LayoutException refusal) {
                spec.commandLine().getErr().println("pqax export: " + refusal.describeIn(folder));
                return Commands.FAILED;
            }
        });
    }

    private WritableStore store() {
        if (!Locations.isUrl(folder)) {
            return new LocalStore(Path.of(folder));
        }
        identity.check(true);
        return new Storage(identity::credential, new Traffic(MAX_REQUESTS)).open(folder);
    }

    private ExportOptions options(KeptFootprints kept) {
        AdviceSettings settings = kept.settingsOf(file.path());
        ExportOptions options =
                ExportOptions.of(format).withTarget(target).withOwners(settings.prices(), settings.teams());
        if (findings || advice.areGiven() || !earlier.isEmpty()) {
            options = options.withExtraTables(
                    footprint -> List.of(kept.advice(earlier).rows()));
        }
        return noDetails ? options.withoutDetails() : options;
    }

    private int report(Exported result, FootprintReader footprint) {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        List<String> unknown = footprint.producerTables().stream()
                .filter(name -> PqaxTables.findTable(name) == null)
                .toList();
        if (!unknown.isEmpty()) {
            err.println(fileName() + ": not exported, not tables of the format: " + String.join(", ", unknown));
        }
        if (result.collectedAt() == null) {
            err.println(
                    fileName() + ": the collection has no completedAt or startedAt, so its rows have no collectedAt");
        }
        result.warnings().forEach(warning -> err.println("pqax export: " + warning));
        result.rowCounts().forEach((table, rows) -> out.println(table + ": " + Figures.count(rows, "row")));
        out.println(fileName() + ": " + describe(result) + ", exported as " + format.label() + " to " + folder);
        return Commands.FINE;
    }

    private int reportAlreadyThere(Exported result) {
        if (ifExists == IfExists.SKIP) {
            spec.commandLine()
                    .getOut()
                    .println(fileName() + ": the footprint " + result.footprintId() + " is already in " + folder
                            + "; skipped");
            return Commands.FINE;
        }
        spec.commandLine()
                .getErr()
                .println("pqax: The " + describe(result) + ", is already in " + folder + ". Nothing was written.");
        return Commands.INVALID;
    }

    private static String describe(Exported result) {
        Long time = result.collectedAt();
        return "footprint " + result.footprintId() + ", collected "
                + (time == null ? "at an unknown time" : Timestamps.format(time));
    }

    private String fileName() {
        return file.path().getFileName().toString();
    }
}
