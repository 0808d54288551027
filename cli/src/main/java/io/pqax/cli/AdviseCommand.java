package io.pqax.cli;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.advice.Severity;
import io.pqax.advice.Trend;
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
import picocli.CommandLine.Spec;

@Command(name = "advise", description = "Rank what to do about a footprint's tables. It changes nothing.")
@SuppressWarnings("NullAway.Init")
final class AdviseCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private FootprintFile file;

    @Mixin
    private AdviceOptions options;

    @Option(names = "--json", description = "Write one JSON object with the findings and each table's verdict.")
    private boolean json;

    @Option(names = "--sql", description = "Write a Spark SQL script.")
    private boolean sql;

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "Exit with 1 if a finding is at least low, medium, high or critical.")
    private @Nullable Severity failOn;

    @Option(
            names = "--earlier",
            paramLabel = "FILE",
            description = "An earlier footprint, for the trend towards a guardrail. Repeat it for several.")
    private List<Path> earlier = new ArrayList<>();

    @Override
    public Integer call() {
        if (json && sql) {
            throw new ParameterException(spec.commandLine(), "Give either --json or --sql, not both.");
        }
        AdviceSettings settings = options.settings();
        Trend trend = new Trend();
        for (Path path : earlier) {
            int code = FootprintFile.read(spec, path, file.part(), footprint -> {
                trend.add(footprint);
                return Commands.FINE;
            });
            if (code != Commands.FINE) {
                return code;
            }
        }
        return file.read(footprint -> print(Advisor.advise(footprint, settings, trend)));
    }

    private int print(Advice advice) {
        PrintWriter out = spec.commandLine().getOut();
        advice.warnings().forEach(warning -> spec.commandLine().getErr().println("pqax advise: " + warning));
        if (json) {
            advice.json().write(out);
        } else if (sql) {
            advice.printSql(out);
        } else {
            advice.print(file.path().getFileName().toString(), out);
        }
        return failOn != null && advice.hasFindingOf(failOn) ? Commands.INVALID : Commands.FINE;
    }
}
