package io.pqax.storage.internal;

import io.pqax.internal.FileFailures;
import io.pqax.storage.LocalStore;
import io.pqax.storage.StorageException;
import io.pqax.storage.Traffic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A private temporary folder that goes when closed, and on Ctrl-C. */
public final class TemporaryFolder implements AutoCloseable {
    private static final int DELETE_ATTEMPTS = 100;

    private final LocalStore folder;
    private final AtomicInteger files = new AtomicInteger();
    private final ReadWriteLock writes = new ReentrantReadWriteLock();
    private final Thread onExit = new Thread(this::deleteForGood);

    public TemporaryFolder(String prefix) {
        try {
            folder = new LocalStore(Files.createTempDirectory(prefix), new Traffic(1), writes.readLock());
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

    /** Other threads run on until the JVM halts, and a write through the store would bring the folder back. */
    @SuppressWarnings("LockNotBeforeTry") // It is never released.
    private void deleteForGood() {
        writes.writeLock().lock();
        delete();
    }

    /** A file that is created meanwhile, by way of {@link #newFile}, fails an attempt. */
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
