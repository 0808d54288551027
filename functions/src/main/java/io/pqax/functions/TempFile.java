package io.pqax.functions;

import io.pqax.storage.WritableStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file of a given name on the instance's disk, through which a footprint passes instead of the heap. */
public record TempFile(Path path) implements AutoCloseable {
    public static TempFile named(String name) {
        try {
            return new TempFile(Files.createTempDirectory("pqax").resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static TempFile copyOf(WritableStore store, String path) {
        TempFile copy = named(path.substring(path.lastIndexOf('/') + 1));
        try {
            store.download(path, copy.path);
            return copy;
        } catch (RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    @Override
    public void close() {
        try {
            Files.deleteIfExists(path);
            Files.delete(path.getParent());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
