package io.pqax.storage;

import io.pqax.internal.FileFailures;
import io.pqax.internal.Workers;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.internal.LocalFolders;
import io.pqax.storage.internal.StorePaths;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A folder on a local disk. Callers that need the disk itself test for this class and use {@link #path}. */
public final class LocalStore implements WritableStore {
    /** A channel keeps, for each thread, a native buffer as large as its largest read. */
    private static final int CHUNK = 128 << 10;

    private static final Set<OpenOption> PLAIN_READ = Set.of(StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);

    /** Where a Fabric notebook has its lakehouses. */
    private static final List<String> NOTEBOOK_MOUNTS = List.of("/lakehouse/", "/synfs/");

    /** What a mount of remote storage says during an outage. */
    private static final Set<String> PASSING_CAUSES = Set.of(
            "Input/output error",
            "Connection timed out",
            "Host is down",
            "Resource temporarily unavailable",
            "Stale file handle",
            "Transport endpoint is not connected");

    private final Path root;
    private final Set<Path> foldersInside = ConcurrentHashMap.newKeySet();
    private final Traffic traffic;
    private final Lock writing;

    public LocalStore(Path root) {
        this(root, new Traffic(1));
    }

    /** A listing or a read counts as one request; the disk needs no limit on them. */
    public LocalStore(Path root, Traffic traffic) {
        this(root, traffic, new ReentrantReadWriteLock().readLock());
    }

    /** @param writing is held during every write, so that the folder's owner can stop them */
    public LocalStore(Path root, Traffic traffic, Lock writing) {
        this.writing = writing;
        this.root = root.toAbsolutePath().normalize();
        this.traffic = traffic;
    }

    /** Where a file or folder of this store is on the disk; the empty path gives the store's own folder. */
    public Path path(String path) {
        try {
            Path resolved = root.resolve(StorePaths.below("", path));
            if (!resolved.startsWith(root)) {
                throw StorePaths.outside();
            }
            return resolved;
        } catch (InvalidPathException invalid) {
            throw new StorageException(
                    Reason.FAILED, "This system cannot spell the file's name. If it is not ASCII, use a UTF-8 locale.");
        }
    }

    @Override
    public String location() {
        return root.toString();
    }

    @Override
    public LocalStore at(String folder) {
        return new LocalStore(path(folder), traffic, writing);
    }

    @Override
    public List<Entry> children(String folder) {
        traffic.count(0);
        return on(folder, LocalFolders::children);
    }

    @Override
    public void walk(String folder, Consumer<Entry> action) {
        traffic.count(0);
        on(folder, start -> LocalFolders.walk(start, new Workers(traffic.ceiling()), action));
    }

    /** A folder is one page, passed on as it is read. A link to a folder is a shortcut. */
    @Override
    public @Nullable String page(String folder, boolean isRecursive, String continuation, Consumer<Entry> action) {
        if (isRecursive) {
            walk(folder, action);
        } else {
            traffic.count(0);
            on(folder, start -> LocalFolders.list(start, "", action));
        }
        return null;
    }

    @Override
    public boolean sharesPages() {
        return false;
    }

    @Override
    public boolean showsTiers() {
        return false;
    }

    @Override
    public boolean showsShortcuts() {
        return !isInNotebookMount(location()) && !isInNotebookMount(realLocation(""));
    }

    /** Whether a full path leads into a lakehouse that a Fabric notebook has mounted, where shortcuts do not show. */
    public static boolean isInNotebookMount(String location) {
        return NOTEBOOK_MOUNTS.stream().anyMatch((location + "/")::startsWith);
    }

    @Override
    public LocalStore withTiers() {
        return this;
    }

    /** Where a folder of this store is once links are followed; its plain location if it cannot be found. */
    public String realLocation(String folder) {
        try {
            return path(folder).toRealPath().toString();
        } catch (IOException | StorageException notThere) {
            return location() + "/" + folder;
        }
    }

    @Override
    public byte[] read(String path) {
        return on(path, file -> {
            try (FileChannel input = open(file)) {
                long size = input.size();
                if (size > Integer.MAX_VALUE - 8) {
                    throw new StorageException(Reason.FAILED, "The file is over 2 GiB, too large to read whole.");
                }
                return readFully(input, 0, (int) size);
            }
        });
    }

    @Override
    public byte[] read(String path, long offset, int length) {
        return on(path, file -> {
            try (FileChannel input = open(file)) {
                // The size is asked for only before a large allocation, since a call costs as much as a small read.
                if (offset < 0 || length < 0 || (length > CHUNK && offset > input.size() - length)) {
                    throw StorePaths.tooShort();
                }
                return readFully(input, offset, length);
            }
        });
    }

    @Override
    public Entry describe(String path) {
        traffic.count(0);
        return on(path, file -> {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new NoSuchFileException(null);
            }
            return LocalFolders.entry(file.getFileName().toString(), attributes);
        });
    }

    @Override
    public void download(String path, Path file) {
        on(path, source -> Files.copy(source, file, StandardCopyOption.REPLACE_EXISTING));
    }

    @Override
    public void put(String path, byte[] content) {
        write(path, true, draft -> Files.write(draft, content));
    }

    @Override
    public boolean putIfAbsent(String path, byte[] content) {
        return write(path, false, draft -> Files.write(draft, content));
    }

    @Override
    public boolean uploadIfAbsent(String path, Path file) {
        return write(path, false, draft -> Files.copy(file, draft));
    }

    @Override
    public void delete(String path) {
        on(path, Files::deleteIfExists);
    }

    @Override
    public void deleteFolder(String folder) {
        on(folder, LocalFolders::delete);
    }

    /** Nearly no file is a link, so that is looked into only when it will not open as a plain one. */
    private FileChannel open(Path file) throws IOException {
        refuseLinkAbove(file);
        try {
            return FileChannel.open(file, PLAIN_READ);
        } catch (IOException perhapsALink) {
            refuseLinkOut(file);
            return FileChannel.open(file);
        }
    }

    /** Whoever can write a table must not be able to have any file of this machine read in its name. */
    private void refuseLinkOut(Path file) throws IOException {
        if (Files.isSymbolicLink(file) && !file.toRealPath().startsWith(root.toRealPath())) {
            throw new StorageException(
                    Reason.FAILED,
                    "A symbolic link leads out of the folder, so it was not followed. Use a hard link or a copy.");
        }
    }

    private void refuseLinkAbove(Path file) throws IOException {
        Path folder = file.getParent();
        if (folder != null && !file.equals(root) && !folder.equals(root) && !foldersInside.contains(folder)) {
            refuseLinkAbove(folder);
            refuseLinkOut(folder);
            foldersInside.add(folder);
        }
    }

    private byte[] readFully(FileChannel input, long offset, int length) throws IOException {
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            int count = input.read(ByteBuffer.wrap(bytes, done, Math.min(CHUNK, length - done)), offset + done);
            if (count < 0) {
                throw StorePaths.tooShort();
            }
            done += count;
        }
        traffic.count(length);
        return bytes;
    }

    private boolean write(String path, boolean replace, DiskWork<Path> fill) {
        writing.lock();
        try {
            return writeThroughDraft(path, replace, fill);
        } finally {
            writing.unlock();
        }
    }

    /** Fills a draft beside the file, then gives it the file's name in one step. */
    private boolean writeThroughDraft(String path, boolean replace, DiskWork<Path> fill) {
        return on(path, file -> {
            Path folder = file.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            long unique = ThreadLocalRandom.current().nextLong();
            Path draft = file.resolveSibling("." + Long.toHexString(unique) + LocalFolders.DRAFT_SUFFIX);
            try {
                fill.apply(draft);
                if (replace) {
                    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                    return true;
                }
                return linkIfAbsent(draft, file);
            } catch (IOException failure) {
                throw cannotWrite(failure);
            } finally {
                Files.deleteIfExists(draft);
            }
        });
    }

    /** Only our own folders are written to, so the path holds no value. It shows which disk is full. */
    private StorageException cannotWrite(IOException failure) {
        return new StorageException(
                explain(failure).reason(), "Cannot write in " + root + ": " + FileFailures.cause(failure) + ".");
    }

    /** A hard link fails if the name is taken, where a rename would replace the file. */
    private static boolean linkIfAbsent(Path draft, Path file) throws IOException {
        try {
            Files.createLink(file, draft);
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        } catch (FileSystemException | UnsupportedOperationException noHardLinks) {
            try {
                Files.move(draft, file);
                return true;
            } catch (FileAlreadyExistsException taken) {
                return false;
            }
        }
    }

    private <T> T on(String path, DiskWork<T> work) {
        try {
            return work.apply(path(path));
        } catch (IOException failure) {
            throw explain(failure);
        }
    }

    /** Leaves out the exception's own message, which holds the path. */
    public static StorageException explain(IOException failure) {
        String cause = failure instanceof FileSystemException known && known.getReason() != null
                ? known.getReason()
                : failure.getClass().getSimpleName();
        if (failure instanceof NoSuchFileException
                || failure instanceof NotDirectoryException
                || cause.equals("Not a directory")
                || "Is a directory".equals(failure.getMessage())) {
            return new StorageException(Reason.MISSING, "There is no such file or folder.");
        }
        if (PASSING_CAUSES.contains(cause) || PASSING_CAUSES.contains(String.valueOf(failure.getMessage()))) {
            return new StorageException(Reason.UNAVAILABLE, "The disk or mount did not answer (" + cause + ").");
        }
        return failure instanceof AccessDeniedException
                ? new StorageException(
                        Reason.DENIED, "Permission denied: this user has no access to the file or folder.")
                : new StorageException(Reason.FAILED, "The disk refused the request (" + cause + ").");
    }

    private interface DiskWork<T> {
        T apply(Path path) throws IOException;
    }
}
