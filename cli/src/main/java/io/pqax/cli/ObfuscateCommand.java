package io.pqax.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.cli.options.Commands;
import io.pqax.cli.options.FootprintFile;
import io.pqax.format.Obfuscator;
import io.pqax.format.Validation;
import io.pqax.format.Validator;
import io.pqax.internal.Product;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "obfuscate",
        customSynopsis = "pqax obfuscate FILE --output=OUT [OPTIONS]",
        description = "Copy a footprint with every name replaced under a key, and without data values.")
@SuppressWarnings("NullAway.Init")
final class ObfuscateCommand implements Callable<Integer> {
    private static final int MAX_KEY_FILE_BYTES = 4096;

    @Spec
    private CommandSpec spec;

    @Mixin
    private FootprintFile file;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "The file to write.")
    private Path output;

    @Option(names = "--key-file", paramLabel = "PATH", description = "A text file that holds the key.")
    private @Nullable Path keyFile;

    @Option(
            names = "--key-env",
            paramLabel = "NAME",
            description = "The environment variable that holds the key (default: PQAX_OBFUSCATION_KEY).")
    private @Nullable String keyVariable;

    /** Declared only so that the parser does not echo a key as an unknown argument. */
    @Option(names = "--key", hidden = true)
    private @Nullable String refusedKey;

    @Override
    public Integer call() throws IOException {
        Obfuscator obfuscator = new Obfuscator(key(), Product.VERSION);
        Validation validation = Validator.check(file.path(), file.part());
        if (!validation.isValid()) {
            spec.commandLine()
                    .getErr()
                    .println("pqax: " + file.path() + " is not a valid footprint. "
                            + validation.issues().get(0));
            return Commands.INVALID;
        }
        if (Files.exists(output) && Files.isSameFile(file.path(), output)) {
            throw new IllegalArgumentException(
                    "The output would replace the original, whose names cannot be restored. Name another file.");
        }
        return file.read(reader -> {
            obfuscator.obfuscate(reader, output);
            spec.commandLine().getOut().println(output + ": names replaced, data values dropped");
            return Commands.FINE;
        });
    }

    /** No message names the file or the variable: a key may have been typed in their place. */
    private String key() {
        if (refusedKey != null || (keyFile != null && keyVariable != null)) {
            throw new IllegalArgumentException(
                    "Give the key in one way, with --key-file PATH or --key-env NAME, and never on the command line itself.");
        }
        if (keyFile != null) {
            return read(keyFile);
        }
        String key = System.getenv(Objects.requireNonNullElse(keyVariable, "PQAX_OBFUSCATION_KEY"));
        if (key == null) {
            throw new IllegalArgumentException(
                    keyVariable == null
                            ? "A key is needed: set PQAX_OBFUSCATION_KEY, or use --key-file PATH or --key-env NAME."
                            : "The environment variable that --key-env names is not set.");
        }
        return key.strip();
    }

    private static String read(Path keyFile) {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(keyFile)) {
            bytes = in.readNBytes(MAX_KEY_FILE_BYTES + 1);
        } catch (IOException failure) {
            throw new IllegalArgumentException("The file that --key-file names cannot be read.", failure);
        }
        String text = new String(bytes, UTF_8).replaceFirst("^\uFEFF", "").strip();
        // Any other reading would silently give another key than the same text saved elsewhere.
        if (bytes.length > MAX_KEY_FILE_BYTES || text.matches("(?s).*[\\p{Cc}\uFFFD].*")) {
            throw new IllegalArgumentException("The key file must hold one line of UTF-8 text, of at most 4 KiB.");
        }
        return text;
    }
}
