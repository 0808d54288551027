package io.pqax.cli;

import io.pqax.cli.options.Commands;
import io.pqax.cli.options.FootprintFile;
import io.pqax.format.Validation;
import io.pqax.format.Validator;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "check", description = "Validate a footprint against every rule of the format.")
@SuppressWarnings("NullAway.Init")
final class CheckCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private FootprintFile file;

    @Parameters(index = "1..*", paramLabel = "MORE", description = "Further files to check.")
    private List<Path> moreFiles = new ArrayList<>();

    @Override
    public Integer call() {
        boolean allValid = check(file.path());
        for (Path path : moreFiles) {
            allValid &= check(path);
        }
        return allValid ? Commands.FINE : Commands.INVALID;
    }

    private boolean check(Path path) {
        PrintWriter out = spec.commandLine().getOut();
        Validation validation = Validator.check(path, file.part());
        if (validation.embeddedPart() != null) {
            out.println(path + ": the PQAX file embedded as " + validation.embeddedPart());
        }
        validation.issues().forEach(out::println);
        String verdict = validation.isValid()
                ? "valid"
                : "invalid, " + validation.issues().size() + " issue(s)";
        out.println(path + ": " + verdict + ", " + validation.checks() + " checks");
        return validation.isValid();
    }
}
