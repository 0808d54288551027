package io.pqax.table.internal.iceberg;

import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.IcebergFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.internal.Timestamps;
import io.pqax.table.internal.Snapshot;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/** Writes what a table's metadata file says of the table and its history. */
final class IcebergDescription {
    private IcebergDescription() {}

    static void describeTable(TableMetadata metadata, Row table) {
        table.set(TableFields.TABLE_ID, metadata.uuid())
                .set(TableFields.DESCRIPTION, metadata.properties().get(MetadataJson.COMMENT));
        Map<String, String> properties = new TreeMap<>(metadata.properties());
        // These hold names, which a footprint keeps only in the fields that obfuscation replaces.
        properties.keySet().removeAll(List.of(MetadataJson.COMMENT, TableProperties.DEFAULT_NAME_MAPPING));
        table.set(TableFields.PROPERTIES, properties);
        table.set(TableFields.LAST_WRITE_AT, lastWrite(metadata));
        var current = metadata.currentSnapshot();
        if (current != null) {
            table.set(TableFields.SNAPSHOT_ID, Long.toString(current.snapshotId()))
                    .set(TableFields.SNAPSHOT_TIMESTAMP, current.timestampMillis());
        }
    }

    /** A {@code replace} only rewrites files. If no other snapshot is left, the write came before the oldest. */
    private static long lastWrite(TableMetadata metadata) {
        long oldest = metadata.lastUpdatedMillis();
        long newestWrite = Unknown.UNKNOWN;
        for (var commit : metadata.snapshots()) {
            oldest = Math.min(oldest, commit.timestampMillis());
            if (!DataOperations.REPLACE.equals(commit.operation())) {
                newestWrite = Math.max(newestWrite, commit.timestampMillis());
            }
        }
        long time = Unknown.orElse(newestWrite, oldest);
        return Timestamps.fits(time) ? time : Unknown.UNKNOWN;
    }

    /** @param manifests those of the current snapshot, or null if they are unknown */
    static Map<String, Object> details(
            TableMetadata metadata, @Nullable List<IcebergManifest> manifests, TablePaths paths) {
        Map<String, Object> details = new LinkedHashMap<>();
        details.put(IcebergFields.FORMAT_VERSION.name(), (long) metadata.formatVersion());
        details.put(IcebergFields.CURRENT_SCHEMA_ID.name(), (long) metadata.currentSchemaId());
        details.put(IcebergFields.SCHEMA_COUNT.name(), (long) metadata.schemas().size());
        details.put(
                IcebergFields.SNAPSHOT_COUNT.name(), (long) metadata.snapshots().size());
        details.put(IcebergFields.REF_COUNT.name(), (long) metadata.refs().size());
        if (manifests != null) {
            details.put(IcebergFields.MANIFEST_COUNT.name(), (long) manifests.size());
            long size = manifests.stream()
                    .map(manifest -> paths.locate(manifest.location()).file())
                    .mapToLong(file -> file == null ? Unknown.UNKNOWN : file.size())
                    .reduce(0, Unknown::plus);
            if (Unknown.isKnown(size)) {
                details.put(IcebergFields.MANIFEST_SIZE.name(), size);
            }
        }
        details.put(IcebergFields.STATISTICS_FILE_COUNT.name(), (long)
                metadata.statisticsFiles().size());
        return details;
    }

    /** The newest snapshots of every branch become commits, at least one. */
    static void describeHistory(TableMetadata metadata, int maxCommits, Snapshot snapshot) {
        int count = metadata.snapshots().size();
        var newest = metadata.snapshots().stream()
                .sorted(Comparator.comparingLong(org.apache.iceberg.Snapshot::timestampMillis))
                .skip(Math.max(0, count - Math.max(1, maxCommits)))
                .toList();
        snapshot.table().set(TableFields.COMMIT_COUNT, count).set(TableFields.COMMITS_READ, newest.size());
        if (!newest.isEmpty()) {
            snapshot.table().set(TableFields.OLDEST_COMMIT_AT, newest.get(0).timestampMillis());
        }
        for (var commit : newest) {
            Map<String, String> metrics = new TreeMap<>(Objects.requireNonNullElse(commit.summary(), Map.of()));
            metrics.remove(MetadataJson.GENERATED);
            String engine = metrics.remove(MetadataJson.ENGINE_NAME);
            String version = metrics.remove(MetadataJson.ENGINE_VERSION);
            snapshot.addChild(CommitFields.SCHEMA)
                    .set(CommitFields.COMMIT_ID, Long.toString(commit.snapshotId()))
                    .set(CommitFields.PARENT_ID, Objects.toString(commit.parentId(), null))
                    .set(CommitFields.TIMESTAMP, commit.timestampMillis())
                    .set(CommitFields.OPERATION, commit.operation())
                    .set(CommitFields.ENGINE, engine == null || version == null ? engine : engine + "/" + version)
                    .set(CommitFields.METRICS, commit.summary() == null ? null : metrics);
        }
    }
}
