package io.pqax.table.internal.iceberg;

import io.pqax.format.Unknown;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.TableScan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Follows every snapshot to its files. Each manifest is read once, however many snapshots share it. */
final class ReachableFiles {
    /**
     * How the snapshots that reach a file use it.
     *
     * @param expiresAt when the last of them may be expired
     * @param removedAt when the main branch last left it behind; unknown if it was never there
     */
    record Use(boolean isCurrent, long expiresAt, long removedAt) {
        Use or(Use other) {
            return new Use(
                    isCurrent || other.isCurrent,
                    Math.max(expiresAt, other.expiresAt),
                    Unknown.greatest(removedAt, other.removedAt));
        }
    }

    /** A data or delete file, with the size that its manifest gives. */
    record Content(TablePaths.Place place, long size, Use use) {}

    private record UsedManifest(IcebergManifest manifest, Use use) {}

    private final TablePaths paths;
    private final Manifests reader;
    private final Map<String, UsedManifest> manifests = new HashMap<>();
    private final Map<String, Use> metadataFiles = new ConcurrentHashMap<>();
    private final Map<String, Content> contents = new ConcurrentHashMap<>();
    private final Map<String, Manifests.Contents> currentContents = new ConcurrentHashMap<>();
    private final Queue<Issue> issues = new ConcurrentLinkedQueue<>();
    private @Nullable List<IcebergManifest> currentManifests;

    /** @param retention null if it is unknown, in which case no snapshot expires */
    ReachableFiles(TableScan scan, TableMetadata metadata, TablePaths paths, @Nullable Retention retention) {
        this.paths = paths;
        this.reader = new Manifests(scan, metadata, paths);
        Snapshot current = metadata.currentSnapshot();
        Map<Long, Long> replacedAt = new HashMap<>();
        Retention.ancestry(metadata, current)
                .forEach(child -> replacedAt.put(child.parentId(), child.timestampMillis()));
        Function<Snapshot, Use> useBy = snapshot -> new Use(
                snapshot.equals(current),
                retention == null ? Long.MAX_VALUE : retention.expiryOf(snapshot),
                Unknown.unbox(replacedAt.get(snapshot.snapshotId())));
        ManifestLists lists = new ManifestLists(scan, paths);
        followCurrent(current, lists, useBy);
        List<Snapshot> mainBranchFirst = metadata.snapshots().stream()
                .filter(snapshot -> !snapshot.equals(current))
                .sorted(Comparator.comparing(snapshot -> !replacedAt.containsKey(snapshot.snapshotId())))
                .toList();
        lists.forEach(
                mainBranchFirst,
                (snapshot, listed) -> follow(snapshot, listed, useBy.apply(snapshot)),
                (snapshot, failure) -> reportList(snapshot, failure, useBy.apply(snapshot)));
        List<UsedManifest> all = List.copyOf(manifests.values());
        scan.workers().forEach(all.size(), index -> follow(all.get(index)));
    }

    /** The current snapshot's manifests; null if its list was not read. */
    @Nullable
    List<IcebergManifest> currentManifests() {
        return currentManifests;
    }

    /** What they hold; null unless all were read. */
    @Nullable
    List<Manifests.Contents> currentContents() {
        if (currentManifests == null) {
            return null;
        }
        List<Manifests.Contents> all = currentManifests.stream()
                .map(IcebergManifest::location)
                .distinct()
                .map(currentContents::get)
                .toList();
        return all.stream().anyMatch(Objects::isNull) ? null : all;
    }

    /** By path. */
    Map<String, Content> contents() {
        return contents;
    }

    /** Manifest lists and manifests, by path. */
    Map<String, Use> metadataFiles() {
        return metadataFiles;
    }

    boolean isComplete() {
        return issues.isEmpty();
    }

    /** In an order that does not depend on the threads. */
    List<Issue> issues() {
        List<Issue> sorted = new ArrayList<>(issues);
        sorted.sort(Comparator.comparing(issue -> String.valueOf(issue.path())));
        return sorted;
    }

    private void followCurrent(@Nullable Snapshot current, ManifestLists lists, Function<Snapshot, Use> useBy) {
        if (current == null) {
            currentManifests = List.of();
            return;
        }
        try {
            currentManifests = lists.ofCurrent(current);
            follow(current, currentManifests, useBy.apply(current));
        } catch (NotReadException failure) {
            reportList(current, failure, useBy.apply(current));
        }
    }

    private void follow(Snapshot snapshot, Collection<IcebergManifest> listed, Use use) {
        metadataFiles.merge(listPath(snapshot), use, Use::or);
        for (IcebergManifest manifest : listed) {
            manifests.merge(
                    manifest.location(),
                    new UsedManifest(manifest, use),
                    (one, other) -> new UsedManifest(one.manifest, one.use.or(other.use)));
        }
    }

    private void reportList(Snapshot snapshot, NotReadException failure, Use use) {
        follow(snapshot, List.of(), use);
        report(failure, listPath(snapshot), "The manifest list", use);
    }

    private String listPath(Snapshot snapshot) {
        String list = snapshot.manifestListLocation();
        return list == null ? MetadataFiles.FOLDER : paths.locate(list).path();
    }

    private void follow(UsedManifest used) {
        String path = paths.locate(used.manifest.location()).path();
        metadataFiles.merge(path, used.use, Use::or);
        try {
            Manifests.Contents read = reader.read(used.manifest);
            for (TrackedFile file : read.files()) {
                TablePaths.Place place = paths.locate(file.location());
                contents.merge(
                        place.path(),
                        new Content(place, file.size(), used.use),
                        (one, other) -> new Content(place, Math.max(one.size, other.size), one.use.or(other.use)));
            }
            if (used.use.isCurrent) {
                currentContents.put(used.manifest.location(), read);
            }
        } catch (NotReadException failure) {
            report(failure, path, "A manifest", used.use);
        }
    }

    private void report(NotReadException failure, String path, String kind, Use use) {
        String subject = kind + (use.isCurrent ? " of the current snapshot" : " of another snapshot");
        issues.add(failure.toIssue(IssueCode.ICEBERG_MANIFEST_NOT_READ, path, subject));
    }
}
