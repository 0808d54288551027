package io.pqax.table.internal.iceberg;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.ColumnFields;
import io.pqax.table.internal.iceberg.FieldTotals.Metric;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.iceberg.BlobMetadata;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StatisticsFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** What the metadata says of each column without any footer: the manifests' sums, and the statistics' estimates. */
final class ColumnTotals {
    private ColumnTotals() {}

    /** Returns whether any column got a total. */
    static boolean addFromManifests(TableMetadata metadata, List<Manifests.Contents> manifests, IcebergLayout layout) {
        List<Manifests.Contents> data = manifests.stream()
                .filter(contents ->
                        !contents.manifest().holdsDeletes() && !contents.files().isEmpty())
                .toList();
        boolean hasAny = false;
        for (Types.NestedField field : metadata.schema().columns()) {
            List<Integer> leaves = leaves(field).toList();
            long size = sum(metadata, data, leaves, Metric.SIZE);
            long values = sum(metadata, data, leaves, Metric.VALUES);
            long nulls = sum(metadata, data, leaves, Metric.NULLS);
            Objects.requireNonNull(layout.column(field.fieldId()))
                    .set(ColumnFields.COMPRESSED_SIZE, size)
                    .set(ColumnFields.VALUE_COUNT, values)
                    .set(ColumnFields.NULL_COUNT, nulls);
            hasAny |= Unknown.isKnown(size) || Unknown.isKnown(values) || Unknown.isKnown(nulls);
        }
        return hasAny;
    }

    /** Only statistics of the current snapshot describe the table as it is. */
    static void addDistinctCounts(TableMetadata metadata, IcebergLayout layout) {
        Snapshot current = metadata.currentSnapshot();
        for (StatisticsFile file : metadata.statisticsFiles()) {
            for (BlobMetadata blob : file.blobMetadata()) {
                String count = blob.properties().getOrDefault(MetadataJson.NDV, "");
                Row column =
                        blob.fields().size() == 1 ? layout.column(blob.fields().get(0)) : null;
                if (current != null
                        && blob.sourceSnapshotId() == current.snapshotId()
                        && column != null
                        && column.getLong(ColumnFields.FIELD_ID)
                                == blob.fields().get(0)
                        && count.matches("\\d{1,15}")) {
                    column.set(ColumnFields.DISTINCT_COUNT, Long.parseLong(count))
                            .set(ColumnFields.DISTINCT_COUNT_IS_ESTIMATE, true)
                            .set(ColumnFields.DISTINCT_COUNT_SOURCE, "Iceberg statistics");
                }
            }
        }
    }

    /** Unknown if a file that may store a leaf has no such metric, or if no file stores any. */
    private static long sum(
            TableMetadata metadata, List<Manifests.Contents> data, List<Integer> leaves, Metric metric) {
        long sum = 0;
        boolean isStored = false;
        for (Manifests.Contents contents : data) {
            Schema then = schemaWhenAdded(metadata, contents.manifest());
            for (int leaf : leaves) {
                long total = contents.totals().total(leaf, metric);
                // Files older than a field cannot store it. For any other file, a missing metric makes the total
                // unknown.
                if (Unknown.isKnown(total) || then == null || then.findField(leaf) != null) {
                    sum = Unknown.plus(sum, total);
                    isStored = true;
                }
            }
        }
        return isStored ? sum : UNKNOWN;
    }

    private static @Nullable Schema schemaWhenAdded(TableMetadata metadata, IcebergManifest manifest) {
        Snapshot adding = metadata.snapshot(manifest.snapshotId());
        return adding == null || adding.schemaId() == null
                ? null
                : metadata.schemasById().get(adding.schemaId());
    }

    private static Stream<Integer> leaves(Types.NestedField field) {
        return field.type().isNestedType()
                ? field.type().asNestedType().fields().stream().flatMap(ColumnTotals::leaves)
                : Stream.of(field.fieldId());
    }
}
