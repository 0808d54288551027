package io.pqax.cli;

import io.pqax.cli.options.Commands;
import io.pqax.cli.options.FootprintFile;
import io.pqax.cli.options.TopOption;
import io.pqax.diff.DiffListing;
import io.pqax.format.FootprintReader;
import io.pqax.measure.TableOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "diff", description = "Compare two footprints, table by table.")
@SuppressWarnings("NullAway.Init")
final class DiffCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "OLDER", description = "A .pqax file, or a .vpax file that embeds one.")
    private Path older;

    @Parameters(index = "1", paramLabel = "NEWER", description = "The newer footprint.")
    private Path newer;

    @Option(names = "--part", paramLabel = "PART", description = "The embedded part of a package, for both files.")
    private @Nullable String part;

    @Option(
            names = "--sort",
            paramLabel = "ORDER",
            defaultValue = "total",
            description = "The largest change first, by total (the default), waste, rows or files; or by name.")
    private TableOrder order;

    @Mixin
    private TopOption top;

    @Option(names = "--json", description = "Write one JSON object with the tables added, removed and kept.")
    private boolean json;

    @Override
    public Integer call() {
        Integer limit = top.value();
        return FootprintFile.readAll(
                spec,
                List.of(older, newer),
                part,
                both -> print(DiffListing.of(input(older, both.get(0)), input(newer, both.get(1)), order, limit)));
    }

    private int print(DiffListing listing) {
        listing.warnings().forEach(warning -> spec.commandLine().getErr().println("pqax diff: " + warning));
        if (json) {
            listing.json().write(spec.commandLine().getOut());
        } else {
            listing.print(spec.commandLine().getOut());
        }
        return Commands.FINE;
    }

    private static DiffListing.Input input(Path file, FootprintReader footprint) {
        return new DiffListing.Input(file.getFileName().toString(), footprint);
    }
}
