package io.pqax.cli;

import io.pqax.cli.options.Commands;
import io.pqax.cli.options.FootprintFile;
import io.pqax.cli.options.TopOption;
import io.pqax.measure.TableListing;
import io.pqax.measure.TableOrder;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "tables", description = "List a footprint's tables with their live bytes and their waste.")
@SuppressWarnings("NullAway.Init")
final class TablesCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private FootprintFile file;

    @Option(
            names = "--sort",
            paramLabel = "ORDER",
            defaultValue = "waste",
            description = "The largest first, by waste (the default), total, rows or files; or by name.")
    private TableOrder order;

    @Mixin
    private TopOption top;

    @Option(
            names = "--wide",
            description = "Add the shares of the files under 8 MiB and 128 MiB, the metadata and the footers.")
    private boolean wide;

    @Option(names = "--json", description = "Write one JSON object with the collection and each table's measures.")
    private boolean json;

    @Override
    public Integer call() {
        Integer limit = top.value();
        PrintWriter out = spec.commandLine().getOut();
        return file.read(footprint -> {
            TableListing listing = TableListing.of(file.path().getFileName().toString(), footprint, order, limit);
            listing.measures()
                    .warnings()
                    .forEach(warning -> spec.commandLine().getErr().println("pqax tables: " + warning));
            if (json) {
                listing.json().write(out);
            } else if (wide) {
                listing.printWide(out);
            } else {
                listing.print(out);
            }
            return Commands.FINE;
        });
    }
}
