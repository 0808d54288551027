package io.pqax.cli;

import io.pqax.cli.options.AdviceOptions;
import io.pqax.cli.options.Commands;
import io.pqax.format.FootprintException;
import io.pqax.report.Report;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "report",
        customSynopsis = "pqax report FILE... --output=PAGE [OPTIONS]",
        description = "Write one self-contained HTML page about the newest of some footprints.")
@SuppressWarnings("NullAway.Init")
final class ReportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Footprints, in any order. The earlier ones of a source give its change and trends. Those of"
                    + " several sources give the page of an estate.")
    private List<Path> files;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "PAGE",
            description = "The HTML file to write or replace.")
    private Path page;

    @Option(names = "--part", paramLabel = "PART", description = "The embedded part of each package.")
    private @Nullable String part;

    @Mixin
    private AdviceOptions options;

    @Override
    public Integer call() {
        // "--output *.pqax" would otherwise replace the first footprint.
        String name = page.toString().toLowerCase(Locale.ROOT);
        if (Files.isDirectory(page) || files.contains(page) || name.endsWith(".pqax") || name.endsWith(".vpax")) {
            throw new ParameterException(
                    spec.commandLine(), page + " is a footprint or a folder. Name a page, such as report.html.");
        }
        PrintWriter err = spec.commandLine().getErr();
        try {
            Report report = options.appliedTo(files, part).report();
            report.advice().allWarnings().forEach(warning -> err.println("pqax report: " + warning));
            report.write(page);
        } catch (FootprintException refused) {
            err.println("pqax: " + refused.getMessage());
            return Commands.INVALID;
        }
        spec.commandLine().getOut().println("Wrote " + page);
        return Commands.FINE;
    }
}
