package io.pqax.cli;

import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import java.nio.file.Path;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code FILE} and {@code --part} of every command that reads one footprint. */
final class FootprintFile {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "FILE", description = "A .pqax file, or a .vpax file that embeds one.")
    @SuppressWarnings("NullAway.Init")
    private Path file;

    @Option(
            names = "--part",
            paramLabel = "PART",
            description = "The embedded part of a package. Default Footprint.pqax.")
    private @Nullable String part;

    Path path() {
        return file;
    }

    @Nullable
    String part() {
        return part;
    }

    /** Opens the footprint, runs {@code command} on it and returns its exit code, or that of a refusal. */
    int read(ToIntFunction<FootprintReader> command) {
        return read(spec, file, part, command);
    }

    /** The same for a command that has several files: nest the calls. */
    static int read(CommandSpec spec, Path file, @Nullable String part, ToIntFunction<FootprintReader> command) {
        try (FootprintReader reader = FootprintReader.open(file, part)) {
            return command.applyAsInt(reader);
        } catch (FootprintException refused) {
            spec.commandLine().getErr().println("pqax: " + refused.getMessage());
            return Commands.INVALID;
        }
    }
}
