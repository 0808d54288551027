package io.pqax.table.internal;

import io.pqax.storage.Entry;
import org.jspecify.annotations.Nullable;

/**
 * A live file, as its table format describes it. A number that the format does not give is {@code UNKNOWN}.
 *
 * @param path where it is: relative to the table, decoded and normalised, or absolute (and without a query) if outside
 * @param loggedPath how the footprint shows it, before masking; the same object as {@code path} if they are equal
 * @param isOutside whether it is stored outside the table's folder, in which case no request is made for it
 * @param format its {@code files.format}; null means Parquet, in a table format that does not say so
 * @param size as the table format records it
 * @param stored its entry in the table's listing; null if it has none
 * @param partition shared by the files of one partition; null in a table without partitions
 * @param sortOrder the id of its row among the snapshot's sort orders
 */
public record DataFile(
        String path,
        String loggedPath,
        boolean isOutside,
        @Nullable String format,
        long size,
        @Nullable Entry stored,
        long modifiedAt,
        long rowCount,
        long deletedRowCount,
        long deletionVectorSize,
        @Nullable Partition partition,
        long sortOrder,
        @Nullable String clusteringProvider,
        @Nullable Boolean isVOrdered) {

    public static final String PARQUET = "Parquet";

    /** The size by which its footer is read: the listing is believed over the table format. */
    public long storedSize() {
        return stored == null ? size : stored.size();
    }

    public boolean hasParquetFooter() {
        return format == null || format.equals(PARQUET);
    }
}
