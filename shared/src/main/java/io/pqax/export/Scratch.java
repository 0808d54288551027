package io.pqax.export;

import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** A private temporary folder that goes when closed. */
final class Scratch implements AutoCloseable {
    private final LocalStore folder;
    private final AtomicInteger files = new AtomicInteger();

    Scratch() {
        try {
            folder = new LocalStore(Files.createTempDirectory("pqax-export-"));
        } catch (IOException failure) {
            throw failed(failure);
        }
    }

    static UncheckedIOException failed(IOException cause) {
        return new UncheckedIOException("Cannot write to the temporary folder (java.io.tmpdir): " + cause, cause);
    }

    LocalStore store() {
        return folder;
    }

    /** A path that nothing uses yet. */
    Path newFile() {
        return folder.path(Integer.toString(files.incrementAndGet()));
    }

    @Override
    public void close() {
        folder.deleteFolder("");
    }
}
