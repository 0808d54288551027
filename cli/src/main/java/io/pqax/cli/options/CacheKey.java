package io.pqax.cli.options;

import io.pqax.collect.Cache;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The secret that seals a cache. It is kept with the user and not with the cache, which people zip and pass on. */
final class CacheKey {
    private static final String VARIABLE = "PQAX_CACHE_KEY";

    private CacheKey() {}

    /** Null, with a warning, if there is no secret and none can be saved. */
    static @Nullable Cache open(Path folder, PrintWriter err) {
        String secret = System.getenv(VARIABLE);
        Path file = Path.of(System.getProperty("user.home"), ".config", "pqax", "cache.key");
        try {
            return new Cache(
                    new LocalStore(folder),
                    secret == null || secret.isBlank() ? readOrCreate(file) : secret.strip(),
                    err::println);
        } catch (IOException unwritable) {
            err.println("Collecting without a cache, as its key cannot be kept in " + file + ". Set " + VARIABLE
                    + " to a long random text instead.");
            return null;
        }
    }

    private static String readOrCreate(Path file) throws IOException {
        if (!Files.exists(file)) {
            // A temporary file is readable by its owner alone, and the move keeps that.
            Path fresh = Files.createTempFile(Files.createDirectories(file.getParent()), null, null);
            try {
                Files.move(Files.writeString(fresh, UUID.randomUUID().toString()), file);
            } catch (FileAlreadyExistsException anotherProcessWon) {
                Files.delete(fresh);
            }
        }
        return Files.readString(file).strip();
    }
}
