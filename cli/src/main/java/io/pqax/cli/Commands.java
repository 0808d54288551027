package io.pqax.cli;

import io.pqax.internal.FileFailures;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a picocli command the way all of ours run. */
final class Commands {
    static final int FINE = 0;
    static final int INVALID = 1;
    static final int FAILED = 2;

    private Commands() {}

    static int execute(Object command, PrintWriter out, PrintWriter err, String... arguments) {
        try {
            Optional<String> refusal = SecretArguments.refusal(arguments);
            refusal.ifPresent(message -> err.println("pqax: " + message));
            return refusal.isPresent() ? FAILED : prepare(command, out, err).execute(arguments);
        } catch (OutOfMemoryError full) {
            err.println("pqax: Out of memory. Set a larger heap, such as PQAX_JAVA_OPTS=-Xmx4g.");
            return FAILED;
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
                    err.println("pqax: " + explain(failure));
                    return FAILED;
                });
    }

    static String explain(Exception failure) {
        if (failure instanceof FileSystemException refusal) {
            return "Cannot use " + refusal.getFile() + ": " + FileFailures.cause(refusal);
        }
        if (failure instanceof UncheckedIOException wrapper
                && wrapper.getCause() instanceof FileSystemException refusal
                && refusal.toString().equals(wrapper.getMessage())) {
            return explain(refusal);
        }
        return Objects.requireNonNullElse(
                failure.getMessage(), "This is a fault in pqax (" + failure + "). Please report it.");
    }

    private static int reportUsage(ParameterException mistake, PrintWriter err) {
        String name = mistake.getCommandLine().getCommandSpec().qualifiedName();
        err.println(name + ": " + SecretArguments.message(mistake));
        UnmatchedArgumentException.printSuggestions(mistake, err);
        err.println("See " + name + " --help.");
        return FAILED;
    }
}
