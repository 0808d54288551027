package io.pqax.job.internal;

import io.pqax.storage.LocalStore;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.TemporaryFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Brings stored footprints to the local disk, through which they pass instead of the heap. */
public final class LocalCopies {
    /** For the whole process. An instance of the function app has 0.8 GB of disk. */
    public static final long BUDGET_BYTES = 512L << 20;

    /** So much is read in one request, where a download in parts takes three. */
    private static final long SMALL_BYTES = 1 << 20;

    private static final Semaphore FREE_MEBIBYTES = new Semaphore((int) (BUDGET_BYTES >> 20), true);

    public record StoredFile(WritableStore store, String name) {}

    private LocalCopies() {}

    /** Waits for room on the disk, so {@code work} must not ask for further copies. */
    public static <T> T use(List<StoredFile> files, Function<List<Path>, T> work) {
        List<Path> paths = new ArrayList<>();
        for (StoredFile file : files) {
            if (file.store instanceof LocalStore local) {
                paths.add(local.path(file.name));
            }
        }
        long bytes = files.stream()
                .mapToLong(file -> file.store.describe(file.name).size())
                .sum();
        if (paths.size() == files.size()) {
            return work.apply(paths);
        }
        int share = (int) (Math.min(bytes, BUDGET_BYTES) >> 20);
        FREE_MEBIBYTES.acquireUninterruptibly(share);
        try (TemporaryFolder folder = new TemporaryFolder("pqax-copy")) {
            return work.apply(files.stream()
                    .map(file -> download(file, bytes <= SMALL_BYTES, folder))
                    .toList());
        } finally {
            FREE_MEBIBYTES.release(share);
        }
    }

    private static Path download(StoredFile file, boolean isSmall, TemporaryFolder folder) {
        Path copy = folder.newFile();
        if (isSmall) {
            folder.store().put(copy.getFileName().toString(), file.store.read(file.name));
        } else {
            file.store.download(file.name, copy);
        }
        return copy;
    }
}
