package io.pqax.storage;

import io.pqax.format.FileFailures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** A private temporary folder that goes when closed, and on Ctrl-C. */
public final class TemporaryFolder implements AutoCloseable {
    private static final int DELETE_ATTEMPTS = 100;

    private final LocalStore folder;
    private final AtomicInteger files = new AtomicInteger();
    private final Thread onExit = new Thread(this::delete);

    public TemporaryFolder(String prefix) {
        try {
            folder = new LocalStore(Files.createTempDirectory(prefix));
        } catch (IOException failure) {
            throw failed(failure);
        }
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    public static UncheckedIOException failed(IOException cause) {
        return FileFailures.cannotWrite("to the temporary folder (java.io.tmpdir)", cause);
    }

    public LocalStore store() {
        return folder;
    }

    /** A path that nothing uses yet. */
    public Path newFile() {
        return folder.path(Integer.toString(files.incrementAndGet()));
    }

    @Override
    public void close() {
        delete();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException alreadyExiting) {
            // The hook is running, and finds nothing left.
        }
    }

    /** On Ctrl-C other threads still write, which can fail a deletion or bring the folder back. */
    private void delete() {
        for (int attempt = 0; attempt < DELETE_ATTEMPTS && Files.exists(folder.path("")); attempt++) {
            try {
                folder.deleteFolder("");
            } catch (StorageException stillWritten) {
                Thread.onSpinWait();
            }
        }
    }
}
