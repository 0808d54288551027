package io.pqax.cli.options;

import io.pqax.internal.Failures;
import io.pqax.internal.Memory;
import java.io.PrintWriter;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a picocli command the way all of ours run. */
public final class Commands {
    public static final int FINE = 0;
    public static final int INVALID = 1;
    public static final int FAILED = 2;
    public static final String VERBOSE = "--verbose";

    private Commands() {}

    public static int execute(Object command, PrintWriter out, PrintWriter err, String... arguments) {
        try {
            Optional<String> refusal = SecretArguments.refusal(arguments);
            refusal.ifPresent(message -> err.println("pqax: " + message));
            return refusal.isPresent()
                    ? FAILED
                    : Memory.orElse(() -> prepare(command, out, err).execute(arguments), () -> {
                        err.println("pqax: Out of memory. Set a larger heap, such as PQAX_JAVA_OPTS=-Xmx4g.");
                        return FAILED;
                    });
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static CommandLine prepare(Object command, PrintWriter out, PrintWriter err) {
        return new CommandLine(command)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setParameterExceptionHandler((mistake, arguments) -> reportUsage(mistake, err))
                .setExecutionExceptionHandler((failure, failed, parsed) -> {
                    explain(failed.getCommandSpec(), "pqax: ", failure);
                    return FAILED;
                });
    }

    /** Prints why something failed, and under {@code --verbose} where. */
    public static void explain(CommandSpec command, String prefix, Throwable failure) {
        PrintWriter err = command.commandLine().getErr();
        command.commandLine().getOut().flush();
        err.println(prefix + Failures.describe(failure));
        if (isVerbose(command)) {
            err.println(Failures.trace(failure));
        }
    }

    public static boolean isVerbose(CommandSpec command) {
        return command.commandLine().getParseResult().hasMatchedOption(VERBOSE);
    }

    private static int reportUsage(ParameterException mistake, PrintWriter err) {
        String name = mistake.getCommandLine().getCommandSpec().qualifiedName();
        err.println(name + ": " + SecretArguments.message(mistake));
        UnmatchedArgumentException.printSuggestions(mistake, err);
        if (mistake instanceof UnmatchedArgumentException unmatched && !unmatched.isUnknownOption()) {
            err.print("Usage: " + mistake.getCommandLine().getHelp().synopsis(0));
        }
        err.println("See " + name + " --help.");
        return FAILED;
    }
}
