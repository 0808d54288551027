package io.pqax.cli.options;

import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.internal.Workers;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code FILE} and {@code --part} of every command that reads one footprint. */
public final class FootprintFile {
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

    public Path path() {
        return file;
    }

    public @Nullable String part() {
        return part;
    }

    /** Opens the footprint, runs {@code command} on it and returns its exit code, or that of a refusal. */
    public int read(ToIntFunction<FootprintReader> command) {
        return read(spec, file, part, command);
    }

    public static int read(CommandSpec spec, Path file, @Nullable String part, ToIntFunction<FootprintReader> command) {
        return readAll(spec, List.of(file), part, readers -> command.applyAsInt(readers.get(0)));
    }

    /** The same for files that are needed together. They are opened side by side. */
    public static int readAll(
            CommandSpec spec, List<Path> files, @Nullable String part, ToIntFunction<List<FootprintReader>> command) {
        FootprintReader[] readers = new FootprintReader[files.size()];
        try {
            new Workers(2)
                    .forEach(readers.length, index -> readers[index] = FootprintReader.open(files.get(index), part));
            return command.applyAsInt(List.of(readers));
        } catch (FootprintException refused) {
            spec.commandLine().getErr().println("pqax: " + refused.getMessage());
            return Commands.INVALID;
        } finally {
            Arrays.stream(readers).filter(Objects::nonNull).forEach(FootprintReader::close);
        }
    }
}
