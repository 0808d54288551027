package io.pqax.cli.options;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --top} of the commands that list things in an order. */
public final class TopOption {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Option(names = "--top", paramLabel = "N", description = "Show only the first N of the order.")
    private @Nullable Integer top;

    /** Null for all. */
    public @Nullable Integer value() {
        if (top != null && top < 1) {
            throw new ParameterException(spec.commandLine(), "--top needs a number of at least 1.");
        }
        return top;
    }
}
