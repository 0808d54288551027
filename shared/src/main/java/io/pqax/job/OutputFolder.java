package io.pqax.job;

import io.pqax.internal.FileFailures;
import io.pqax.storage.Entry;
import io.pqax.storage.LocalStore;
import io.pqax.storage.internal.OwnFiles;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** Where a {@link FolderJob} keeps what it makes. Runs may share the folder, also at the same time. */
public record OutputFolder(Path root) {
    private static final Pattern DRAFT_NAME =
            Pattern.compile("\\.pqax-\\w+\\.(tmp|spool)|\\.\\w+\\.pqax-draft|\\.[-0-9a-f]{36}\\.(tmp|html)");

    /** The latest footprint of a run with one source. */
    public Path footprint() {
        return root.resolve("footprint.pqax");
    }

    /** The report of a run with one source. */
    public Path report() {
        return root.resolve("report.html");
    }

    public Path estatePage() {
        return root.resolve("estate.html");
    }

    /** The latest footprint of each source of the estate. */
    public Path latestFootprints() {
        return root.resolve("latest");
    }

    /** The report of each source of the estate. */
    public Path reports() {
        return root.resolve("reports");
    }

    public Path teams() {
        return root.resolve("teams");
    }

    public Path histories() {
        return root.resolve("footprints");
    }

    public Path cache() {
        return root.resolve("cache");
    }

    public Path export() {
        return root.resolve("export");
    }

    Path outbox() {
        return root.resolve("digests");
    }

    /** Replaces a file in one step, so that no reader and no other run meets half of it. */
    static void copy(Path from, Path to) {
        Path draft = to.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            Files.createDirectories(draft.toAbsolutePath().resolveSibling("."));
            try {
                Files.move(Files.copy(from, draft), to, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException failure) {
            throw FileFailures.cannotWrite(to, failure);
        }
    }

    /** Deletes what a folder holds of this kind for the sources or teams of earlier runs. */
    static void keepOnly(Path folder, String suffix, Collection<String> names) {
        LocalStore store = new LocalStore(folder);
        OwnFiles.list(store, "").stream()
                .map(Entry::name)
                .filter(name -> name.endsWith(suffix) && !name.startsWith(".") && !names.contains(name))
                .forEach(store::delete);
    }

    /** Deletes the half-written files of killed runs. A live run's draft has been written to since {@code before}. */
    void clearDrafts(Instant before) throws IOException {
        clearDrafts(root, 1, before);
        for (Path own : List.of(histories(), cache(), export(), outbox(), latestFootprints(), reports(), teams())) {
            clearDrafts(own, Integer.MAX_VALUE, before);
        }
    }

    private static void clearDrafts(Path folder, int depth, Instant before) throws IOException {
        Files.walkFileTree(folder, Set.of(), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (attributes.isRegularFile()
                        && DRAFT_NAME.matcher(file.getFileName().toString()).matches()
                        && attributes.lastModifiedTime().toInstant().isBefore(before)) {
                    Files.deleteIfExists(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException gone) {
                return FileVisitResult.CONTINUE;
            }
        });
    }
}
