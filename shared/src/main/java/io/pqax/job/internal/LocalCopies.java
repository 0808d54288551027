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

    private static final Semaphore FREE_MEBIBYTES = new Semaphore((int) (BUDGET_BYTES >> 20), true);

    public record StoredFile(WritableStore store, String name) {}

    private LocalCopies() {}

    /** Waits for room on the disk, so {@code work} must not ask for further copies. */
    public static <T> T use(List<StoredFile> files, Function<List<Path>, T> work) {
        List<Path> paths = new ArrayList<>();
        long bytes = 0;
        for (StoredFile file : files) {
            bytes += file.store.describe(file.name).size();
            if (file.store instanceof LocalStore local) {
                paths.add(local.path(file.name));
            }
        }
        if (paths.size() == files.size()) {
            return work.apply(paths);
        }
        int share = (int) (Math.min(bytes, BUDGET_BYTES) >> 20);
        FREE_MEBIBYTES.acquireUninterruptibly(share);
        try (TemporaryFolder folder = new TemporaryFolder("pqax-copy")) {
            return work.apply(files.stream().map(file -> download(file, folder)).toList());
        } finally {
            FREE_MEBIBYTES.release(share);
        }
    }

    private static Path download(StoredFile file, TemporaryFolder folder) {
        Path copy = folder.newFile();
        file.store.download(file.name, copy);
        return copy;
    }
}
