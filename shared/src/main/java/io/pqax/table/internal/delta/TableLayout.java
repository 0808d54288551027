package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.plus;

import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.PartitionFieldFields;
import io.pqax.format.fields.PartitionSpecFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Partition;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.delta.actions.AddFile;
import io.pqax.table.internal.delta.actions.DeletionVector;
import io.pqax.table.internal.delta.actions.FileStats;
import io.pqax.table.internal.delta.actions.Metadata;
import io.pqax.table.internal.delta.actions.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a table's metadata into a snapshot, and turns its live add actions into the snapshot's files. */
final class TableLayout {
    private final Snapshot snapshot;
    private final Map<String, ColumnTotal> byPhysicalName = new HashMap<>();
    private final List<PartitionKey> partitionKeys = new ArrayList<>();
    private final Map<List<@Nullable String>, Partition> partitions = new HashMap<>();
    private final List<DataFile> files = new ArrayList<>();
    private long spec = UNKNOWN;
    private long damagedStats;

    /** Where an add action has a partition column's value. Some writers spell the key as {@code partitionColumns} does. */
    private record PartitionKey(String physicalName, String otherName) {
        @Nullable
        String valueIn(Map<String, String> values) {
            String value = values.get(physicalName);
            if (value == null) {
                value = values.get(otherName);
            }
            // The protocol reads an empty string as null.
            return "".equals(value) ? null : value;
        }
    }

    private static final class ColumnTotal {
        private final Row row;
        private long nulls;

        /** The files so far, as long as each has had a null count. */
        private int files;

        ColumnTotal(Row row) {
            this.row = row;
        }
    }

    /** @param metadata null if the log has none */
    TableLayout(Snapshot snapshot, @Nullable Metadata metadata) {
        this.snapshot = snapshot;
        if (metadata == null) {
            return;
        }
        snapshot.table()
                .set(TableFields.TABLE_ID, metadata.id())
                .set(TableFields.DESCRIPTION, metadata.description())
                .set(TableFields.CREATED_AT, metadata.createdAt())
                .set(TableFields.PROPERTIES, metadata.properties());
        snapshot.hiddenColumns().addAll(DeltaSettings.rowTrackingColumns(metadata.properties()));
        if (metadata.schemaProblem() == null) {
            snapshot.setColumns(Snapshot.Columns.DECLARED);
            snapshot.table()
                    .set(
                            TableFields.HAS_IDENTITY_COLUMN,
                            metadata.columns().stream().anyMatch(DeltaColumn::isIdentity));
        } else {
            snapshot.report(
                    IssueCode.DELTA_SCHEMA_NOT_PARSED,
                    null,
                    "The table's schema was not read, so its columns are unknown. " + metadata.schemaProblem());
        }
        Map<String, Row> byName = new HashMap<>();
        for (DeltaColumn column : metadata.columns()) {
            Row row = addColumn(column);
            byName.put(column.name(), row);
            byName.putIfAbsent(column.name().toLowerCase(Locale.ROOT), row);
        }
        for (String name : metadata.partitionColumns()) {
            addPartitionField(name, byName.getOrDefault(name, byName.get(name.toLowerCase(Locale.ROOT))));
        }
    }

    private Row addColumn(DeltaColumn column) {
        Row row = snapshot.addChild(ColumnFields.SCHEMA)
                .set(ColumnFields.NAME, column.name())
                .set(ColumnFields.DATA_TYPE, column.type())
                .set(ColumnFields.IS_NULLABLE, column.isNullable())
                .set(ColumnFields.IS_PARTITION_COLUMN, false)
                .set(ColumnFields.DESCRIPTION, column.comment())
                .set(ColumnFields.FIELD_ID, column.fieldId());
        if (!column.physicalName().equals(column.name())) {
            row.set(ColumnFields.PHYSICAL_NAME, column.physicalName());
        }
        byPhysicalName.put(column.physicalName(), new ColumnTotal(row));
        return row;
    }

    private void addPartitionField(String name, @Nullable Row column) {
        if (partitionKeys.isEmpty()) {
            spec = snapshot.addChild(PartitionSpecFields.SCHEMA)
                    .set(PartitionSpecFields.IS_DEFAULT, true)
                    .id();
        }
        Row field = snapshot.rows()
                .add(PartitionFieldFields.SCHEMA)
                .set(PartitionFieldFields.PARTITION_SPEC, spec)
                .set(PartitionFieldFields.POSITION, partitionKeys.size())
                .set(PartitionFieldFields.NAME, name)
                .set(PartitionFieldFields.TRANSFORM, "identity");
        if (column != null) {
            column.set(ColumnFields.IS_PARTITION_COLUMN, true);
            field.set(PartitionFieldFields.SOURCE_COLUMNS, List.of(column.id()));
        }
        String physical =
                column == null ? name : column.getOr(ColumnFields.PHYSICAL_NAME, column.getOr(ColumnFields.NAME, name));
        partitionKeys.add(new PartitionKey(physical, byPhysicalName.containsKey(name) ? physical : name));
    }

    void setClusteringColumns(List<String> physicalNames) {
        snapshot.table()
                .set(
                        TableFields.CLUSTERING_COLUMNS,
                        physicalNames.stream()
                                .distinct()
                                .map(byPhysicalName::get)
                                .filter(Objects::nonNull)
                                .map(column -> column.row.id())
                                .toList());
    }

    /** Adds a live file. The other parameters are those of {@link DataFile}. */
    void add(AddFile add, String path, String loggedPath, boolean isOutside, @Nullable Entry stored) {
        checkStats(add);
        countNulls(add.stats());
        DeletionVector vector = add.vector();
        String provider = add.clusteringProvider();
        DataFile file = new DataFile(
                path,
                loggedPath,
                isOutside,
                null,
                add.size(),
                stored,
                add.modifiedAt(),
                add.stats().rowCount(),
                vector == null ? 0 : vector.cardinality(),
                vector == null ? UNKNOWN : vector.size(),
                partitionOf(add),
                UNKNOWN,
                provider == null ? null : provider.intern(),
                add.isVOrdered());
        files.add(file);
    }

    /** Damaged statistics are reported also for a file that is no longer live, since they tell of its writer. */
    void checkStats(AddFile add) {
        damagedStats += add.stats().isDamaged() ? 1 : 0;
    }

    /** Hands the files to the snapshot, with the null counts that all of them have. */
    void finish() {
        snapshot.setFiles(files);
        for (ColumnTotal column : byPhysicalName.values()) {
            if (column.files == files.size() && !files.isEmpty()) {
                column.row.set(ColumnFields.NULL_COUNT, Struct.countOrUnknown(column.nulls));
                snapshot.table().set(TableFields.COLUMN_TOTALS_SOURCE, "Table format");
            }
        }
        if (damagedStats > 0) {
            snapshot.report(
                    IssueCode.DELTA_STATS_NOT_PARSED,
                    null,
                    "The statistics of " + damagedStats + " files are not JSON objects. Their rows come from"
                            + " their footers, if those are read.");
        }
    }

    private void countNulls(FileStats stats) {
        for (int index = 0; index < stats.columns().size(); index++) {
            ColumnTotal column = byPhysicalName.get(stats.columns().get(index));
            if (column != null && column.files == files.size()) {
                column.nulls = plus(column.nulls, stats.nullCount(index));
                column.files++;
            }
        }
    }

    private @Nullable Partition partitionOf(AddFile add) {
        if (partitionKeys.isEmpty()) {
            return null;
        }
        @Nullable String[] values = new String[partitionKeys.size()];
        for (int field = 0; field < values.length; field++) {
            values[field] = partitionKeys.get(field).valueIn(add.partitionValues());
        }
        return partitions.computeIfAbsent(Arrays.asList(values), key -> new Partition(spec, key));
    }
}
