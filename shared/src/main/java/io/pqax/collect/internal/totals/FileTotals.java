package io.pqax.collect.internal.totals;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.plus;

import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.Rows;
import io.pqax.format.fields.Distribution;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.PartitionFields;
import io.pqax.format.fields.PartitionSpecFields;
import io.pqax.format.fields.TableFields;
import java.util.Arrays;
import java.util.stream.LongStream;

/** The totals of a table, and of each partition, over its live files. */
final class FileTotals {
    private final RowSet rows;
    private final Sum table = new Sum();
    private final Sum[] partitions;
    private final LongStream.Builder sizes = LongStream.builder();
    private long vOrdered;

    FileTotals(RowSet rows) {
        this.rows = rows;
        this.partitions = new Sum[rows.rows(PartitionFields.SCHEMA).size()];
        Arrays.setAll(partitions, unused -> new Sum());
    }

    /** Call once the files have what their footers say. */
    void add(Rows files) {
        for (int file = 0; file < files.size(); file++) {
            table.add(files, file);
            long partition = files.getLong(file, FileFields.PARTITION);
            if (partition != UNKNOWN) {
                partitions[(int) partition - 1].add(files, file);
            }
            sizes.add(files.getLong(file, FileFields.FILE_SIZE));
            Boolean isVOrdered = files.get(file, FileFields.IS_V_ORDERED);
            vOrdered = plus(vOrdered, isVOrdered == null ? UNKNOWN : isVOrdered ? 1 : 0);
        }
    }

    long fileCount() {
        return table.files;
    }

    void finish(Row tableRow) {
        tableRow.set(TableFields.FILE_COUNT, table.files)
                .set(TableFields.FILE_SIZE, table.bytes)
                .set(TableFields.ROW_COUNT, table.rowCount)
                .set(TableFields.DELETED_ROW_COUNT, table.deletedRows)
                .set(TableFields.LAST_MODIFIED_AT, table.lastModifiedAt)
                .set(TableFields.V_ORDERED_FILE_COUNT, vOrdered)
                .set(TableFields.FILE_SIZES, Distribution.of(sizes.build().toArray()));
        for (Row partition : rows.rows(PartitionFields.SCHEMA)) {
            Sum sum = partitions[partition.index()];
            partition
                    .set(PartitionFields.FILE_COUNT, sum.files)
                    .set(PartitionFields.FILE_SIZE, sum.bytes)
                    .set(PartitionFields.ROW_COUNT, sum.rowCount)
                    .set(PartitionFields.DELETED_ROW_COUNT, sum.deletedRows)
                    .set(PartitionFields.LAST_MODIFIED_AT, sum.lastModifiedAt);
        }
        if (!rows.rows(PartitionSpecFields.SCHEMA).isEmpty() && (partitions.length > 0 || table.files == 0)) {
            long[] partitionSizes =
                    Arrays.stream(partitions).mapToLong(sum -> sum.bytes).toArray();
            tableRow.set(TableFields.PARTITION_COUNT, partitions.length)
                    .set(TableFields.PARTITION_SIZES, Distribution.of(partitionSizes));
        }
    }

    private static final class Sum {
        long files;
        long bytes;
        long rowCount;
        long deletedRows;
        long lastModifiedAt = UNKNOWN;

        void add(Rows rows, int file) {
            long modifiedAt = rows.getLong(file, FileFields.MODIFIED_AT);
            boolean isLatestUnknown = modifiedAt == UNKNOWN || (files > 0 && lastModifiedAt == UNKNOWN);
            lastModifiedAt = isLatestUnknown ? UNKNOWN : Math.max(lastModifiedAt, modifiedAt);
            files++;
            bytes = plus(bytes, rows.getLong(file, FileFields.FILE_SIZE));
            rowCount = plus(rowCount, rows.getLong(file, FileFields.ROW_COUNT));
            deletedRows = plus(deletedRows, rows.getLong(file, FileFields.DELETED_ROW_COUNT));
        }
    }
}
