package io.pqax.cli;

import java.io.PrintWriter;
import picocli.CommandLine;

/** Runs a picocli command the way all of ours run. */
final class Commands {
    static final int FINE = 0;
    static final int INVALID = 1;
    static final int FAILED = 2;

    private Commands() {}

    static int execute(Object command, PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine line = new CommandLine(command)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setExecutionExceptionHandler((failure, failed, parsed) -> {
                    err.println("pqax: " + failure.getMessage());
                    return FAILED;
                });
        try {
            return line.execute(arguments);
        } finally {
            out.flush();
            err.flush();
        }
    }
}
