package io.pqax.table.internal.iceberg;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.DeleteFile;
import io.pqax.table.internal.Partition;
import io.pqax.table.internal.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileContent;
import org.jspecify.annotations.Nullable;

/** The data and delete files of the current snapshot, and which deletes apply to which data. */
final class LiveFiles {
    private final TablePaths paths;
    private final IcebergLayout layout;
    private final Map<String, List<TrackedFile>> deletesByDataFile = new HashMap<>();

    // For deletes without a single target, the newest data sequence that they apply to. Null is every partition.
    private final Map<@Nullable Partition, Long> equalityDeletes = new HashMap<>();
    private final Map<@Nullable Partition, Long> positionDeletes = new HashMap<>();

    LiveFiles(TablePaths paths, IcebergLayout layout) {
        this.paths = paths;
        this.layout = layout;
    }

    void addTo(Snapshot snapshot, List<Manifests.Contents> manifests) {
        for (Manifests.Contents contents : manifests) {
            if (contents.manifest().holdsDeletes()) {
                contents.files().forEach(file -> snapshot.deleteFiles().add(deleteFile(contents.manifest(), file)));
            }
        }
        Map<String, DataFile> files = new LinkedHashMap<>();
        for (Manifests.Contents contents : manifests) {
            if (!contents.manifest().holdsDeletes()) {
                for (TrackedFile tracked : contents.files()) {
                    DataFile file = dataFile(contents.manifest(), tracked);
                    if (files.putIfAbsent(file.path(), file) != null) {
                        snapshot.report(
                                IssueCode.ICEBERG_FILE_REPEATED,
                                file.path(),
                                "The snapshot lists this file more than once, so queries may repeat its rows."
                                        + " It is counted once. Look for an import that ran twice.");
                    }
                }
            }
        }
        snapshot.setFiles(new ArrayList<>(files.values()));
    }

    private DeleteFile deleteFile(IcebergManifest manifest, TrackedFile file) {
        Partition partition = layout.partition(manifest.specId(), file.partition());
        boolean isEquality = file.content() == FileContent.EQUALITY_DELETES;
        String referenced = file.referencedLocation() == null
                ? null
                : paths.locate(file.referencedLocation()).path();
        if (referenced != null) {
            deletesByDataFile
                    .computeIfAbsent(referenced, absent -> new ArrayList<>())
                    .add(file);
        } else if (isEquality) {
            // Equality deletes spare their own commit, and those without partition values apply everywhere.
            boolean isGlobal = file.partition().stream().allMatch(value -> value == null);
            equalityDeletes.merge(isGlobal ? null : partition, file.sequence() - 1, Math::max);
        } else {
            positionDeletes.merge(partition, file.sequence(), Math::max);
        }
        return new DeleteFile(
                isEquality ? "Equality deletes" : file.isVector() ? "Deletion vector" : "Position deletes",
                paths.locate(file.location()).path(),
                file.formatLabel(),
                file.isVector() ? file.vectorSize() : file.size(),
                file.recordCount(),
                referenced,
                isEquality ? layout.columnIds(file.equalityFieldIds()) : null,
                partition);
    }

    private DataFile dataFile(IcebergManifest manifest, TrackedFile file) {
        TablePaths.Place place = paths.locate(file.location());
        Partition partition = layout.partition(manifest.specId(), file.partition());
        List<TrackedFile> own = new ArrayList<>();
        TrackedFile vector = null;
        for (TrackedFile deletes : deletesByDataFile.getOrDefault(place.path(), List.of())) {
            if (deletes.sequence() >= file.sequence()) {
                own.add(deletes);
                vector = vector == null && deletes.isVector() ? deletes : vector;
            }
        }
        Entry stored = place.file();
        return new DataFile(
                place.path(),
                place.path(),
                place.isOutside(),
                file.formatLabel(),
                file.size(),
                stored,
                stored == null ? UNKNOWN : stored.modifiedAt(),
                file.recordCount(),
                deletedRows(file, partition, vector, own),
                vector == null ? UNKNOWN : vector.vectorSize(),
                partition,
                layout.sortOrder(file.sortOrderId()),
                null,
                null);
    }

    /** Known only where counting needs no delete file to be opened: several of them may name the same row. */
    private long deletedRows(
            TrackedFile file, @Nullable Partition partition, @Nullable TrackedFile vector, List<TrackedFile> own) {
        if (applies(equalityDeletes, null, file) || applies(equalityDeletes, partition, file)) {
            return UNKNOWN;
        }
        if (vector != null) {
            // A vector takes over all earlier position deletes of its file.
            return vector.recordCount();
        }
        if (own.size() > 1 || applies(positionDeletes, partition, file)) {
            return UNKNOWN;
        }
        return own.isEmpty() ? 0 : own.get(0).recordCount();
    }

    private static boolean applies(
            Map<@Nullable Partition, Long> deletes, @Nullable Partition partition, TrackedFile file) {
        return file.sequence() <= deletes.getOrDefault(partition, Long.MIN_VALUE);
    }
}
