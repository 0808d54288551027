package io.pqax.storage.internal;

import io.pqax.PqaxException;
import io.pqax.internal.FileFailures;
import io.pqax.storage.LocalStore;
import io.pqax.storage.StorageException;
import io.pqax.storage.Traffic;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * A private temporary folder that goes when closed, and on Ctrl-C. Its process holds a lock in it, by which {@link
 * #clearAbandoned} tells it from the folder of a process that was killed.
 */
public final class TemporaryFolder implements AutoCloseable {
    private static final int DELETE_ATTEMPTS = 100;
    private static final String LOCK = "pqax-owner.lock";
    /** Closing a second channel on one of our own lock files would release its lock. */
    private static final Set<Path> OURS = ConcurrentHashMap.newKeySet();

    private final Path root;
    private final FileChannel lock;
    private final LocalStore folder;
    private final AtomicInteger files = new AtomicInteger();
    private final ReadWriteLock writes = new ReentrantReadWriteLock();
    private final Thread onExit = new Thread(this::deleteForGood);

    /** @param prefix starts with {@code pqax-} */
    public TemporaryFolder(String prefix) {
        try {
            root = Files.createTempDirectory(system(), prefix);
            OURS.add(root);
            folder = new LocalStore(Files.createDirectory(root.resolve("files")), new Traffic(1), writes.readLock());
            // The lock file gets its name only once it is locked, or it would look abandoned for a moment.
            Path unnamed = root.resolve("unnamed");
            lock = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            lock.lock();
            Files.move(unnamed, root.resolve(LOCK));
        } catch (IOException failure) {
            throw failed(failure);
        }
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    public static PqaxException failed(IOException cause) {
        return FileFailures.cannotWrite("to the temporary folder " + system() + " (java.io.tmpdir)", cause);
    }

    /** Deletes the folders of processes that were killed. They can be large, and hold real paths. */
    public static synchronized void clearAbandoned() {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(system(), "pqax-*")) {
            for (Path other : folders) {
                if (!OURS.contains(other) && isAbandoned(other)) {
                    delete(other);
                }
            }
        } catch (IOException unlisted) {
            // A temporary folder may be writable and yet not listable.
        }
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
        release();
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
        release();
    }

    private void release() {
        try {
            lock.close();
        } catch (IOException ignored) {
            // Nothing was written through it.
        }
        delete(root);
        OURS.remove(root);
    }

    private static Path system() {
        return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    }

    private static boolean isAbandoned(Path other) {
        try (FileChannel file = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
            return !Files.isSymbolicLink(other) && file.tryLock() != null;
        } catch (IOException notOneOfOurs) {
            return false;
        }
    }

    /** A file that is created meanwhile, by way of {@link #newFile}, fails an attempt. */
    private static void delete(Path root) {
        for (int attempt = 0; attempt < DELETE_ATTEMPTS && Files.exists(root); attempt++) {
            try {
                new LocalStore(root).deleteFolder("");
            } catch (StorageException stillWritten) {
                Thread.onSpinWait();
            }
        }
    }
}
