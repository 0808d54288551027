package io.pqax.cli;

import io.pqax.Pqax;
import io.pqax.advice.AdviceSettings;
import io.pqax.cli.options.AdviceOptions;
import io.pqax.cli.options.Commands;
import io.pqax.cli.options.FootprintFile;
import io.pqax.cli.options.TopOption;
import io.pqax.format.FootprintReader;
import io.pqax.job.KeptFootprints;
import io.pqax.measure.TableSheet;
import io.pqax.storage.internal.TemporaryFolder;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "show",
        description = "Show one table: its storage, columns, file sizes, partitions, commits and findings.")
@SuppressWarnings("NullAway.Init")
final class ShowCommand implements Callable<Integer> {
    private static final int ROWS_SHOWN = 15;

    @Spec
    private CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "FILE|DIR",
            description = "A footprint, or a local folder, which is then read now.")
    private Path input;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TABLE",
            description = "Its label or item/label. Not needed if there is only one table.")
    private @Nullable String table;

    @Option(names = "--part", paramLabel = "PART", description = "The embedded part of a package.")
    private @Nullable String part;

    @Mixin
    private TopOption top;

    @Mixin
    private AdviceOptions advice;

    @Override
    public Integer call() {
        int rows = Objects.requireNonNullElse(top.value(), ROWS_SHOWN);
        if (!Files.isDirectory(input)) {
            return FootprintFile.read(spec, input, part, footprint -> print(input, part, footprint, rows));
        }
        try (TemporaryFolder scratch = new TemporaryFolder("pqax-show-")) {
            Path file = scratch.newFile();
            Pqax.collect(input).to(file);
            return FootprintFile.read(spec, file, null, footprint -> print(file, null, footprint, rows));
        }
    }

    private int print(Path file, @Nullable String inPackage, FootprintReader footprint, int rows) {
        PrintWriter out = spec.commandLine().getOut();
        KeptFootprints kept = advice.appliedTo(List.of(file), inPackage);
        AdviceSettings settings = kept.settingsOf(file);
        TableSheet sheet = TableSheet.of(footprint, table);
        sheet.print(settings.prices(), settings.teams(), rows, out);
        kept.advice(List.of()).printTable(sheet.table().row().id(), out);
        return Commands.FINE;
    }
}
