package io.pqax.cli;

import io.pqax.advice.Advice;
import io.pqax.advice.Severity;
import io.pqax.cli.options.AdviceOptions;
import io.pqax.cli.options.Commands;
import io.pqax.format.FootprintException;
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
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "advise",
        description = "Rank what to do about the tables of one or more footprints. It changes nothing.")
@SuppressWarnings("NullAway.Init")
final class AdviseCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "A .pqax file, or a .vpax file that embeds one. Of several of one source, the newest is advised on.")
    private List<Path> files;

    @Option(
            names = "--part",
            paramLabel = "PART",
            description = "The embedded part of a package. Default Footprint.pqax.")
    private @Nullable String part;

    @Mixin
    private AdviceOptions options;

    @Option(names = "--json", description = "Write one JSON object with the findings and each table's verdict.")
    private boolean json;

    @Option(names = "--sql", description = "Write a Spark SQL script, which stops by itself once it is stale.")
    private boolean sql;

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description =
                    "Exit with 1 if a finding is at least low, medium, high or critical, or if a table could not be checked.")
    private @Nullable Severity failOn;

    @Option(
            names = "--earlier",
            paramLabel = "FILE",
            description =
                    "An earlier footprint, for trends and for which findings are new or resolved. Repeat it for several.")
    private List<Path> earlier = new ArrayList<>();

    @Override
    public Integer call() {
        if (json && sql) {
            throw new ParameterException(spec.commandLine(), "Give either --json or --sql, not both.");
        }
        try {
            return print(options.appliedTo(files, part).advice(earlier));
        } catch (FootprintException refused) {
            spec.commandLine().getErr().println("pqax: " + refused.getMessage());
            return Commands.INVALID;
        }
    }

    private int print(Advice advice) {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        advice.allWarnings().forEach(warning -> err.println("pqax advise: " + warning));
        if (json) {
            advice.json().write(out);
        } else if (sql) {
            advice.printSql(out);
        } else {
            advice.print(files.size() == 1 ? files.get(0).getFileName().toString() : files.size() + " footprints", out);
        }
        if (failOn != null && !advice.isComplete()) {
            err.println(
                    "pqax advise: Some tables could not be checked, so --fail-on fails. Mend them, or silence them in the settings.");
            return Commands.INVALID;
        }
        return failOn != null && advice.hasFindingOf(failOn) ? Commands.INVALID : Commands.FINE;
    }
}
