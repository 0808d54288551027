package io.pqax.cli;

import io.pqax.cli.options.Commands;
import io.pqax.job.JobLog;
import picocli.CommandLine.Model.CommandSpec;

/** Prints what a job could not do, on standard error. */
record PrintedLog(CommandSpec command) implements JobLog {
    @Override
    public synchronized void warning(String message) {
        command.commandLine().getOut().flush();
        command.commandLine().getErr().println(command.qualifiedName() + ": " + message);
    }

    @Override
    public synchronized void failure(String what, RuntimeException cause) {
        Commands.explain(command, command.qualifiedName() + ": " + what + " ", cause);
    }
}
