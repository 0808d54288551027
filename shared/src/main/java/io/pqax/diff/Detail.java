package io.pqax.diff;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Rows;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.PartitionFields;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file, partition or commit, as far as a comparison looks at it. A number that does not apply is unknown.
 *
 * @param key what pairs it; null if the footprint does not keep that
 * @param extra a file's deletion vector size, or a partition's file count
 */
record Detail(@Nullable Object key, long size, long rows, long deletedRows, long extra) {
    static Detail ofFile(Rows files, int row) {
        String path = files.get(row, FileFields.PATH);
        return new Detail(
                path == null ? null : withoutMaskNumbers(path),
                files.getLong(row, FileFields.FILE_SIZE),
                files.getLong(row, FileFields.ROW_COUNT),
                files.getLong(row, FileFields.DELETED_ROW_COUNT),
                files.getLong(row, FileFields.DELETION_VECTOR_SIZE));
    }

    static Detail ofPartition(Rows partitions, int row) {
        return new Detail(
                partitions.get(row, PartitionFields.VALUES),
                partitions.getLong(row, PartitionFields.FILE_SIZE),
                partitions.getLong(row, PartitionFields.ROW_COUNT),
                partitions.getLong(row, PartitionFields.DELETED_ROW_COUNT),
                partitions.getLong(row, PartitionFields.FILE_COUNT));
    }

    static Detail ofCommit(Rows commits, int row) {
        return new Detail(commits.get(row, CommitFields.COMMIT_ID), UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);
    }

    // Written out because a record's generated methods are slow without the optimising compiler.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Detail that
                && size == that.size
                && rows == that.rows
                && deletedRows == that.deletedRows
                && extra == that.extra
                && Objects.equals(key, that.key);
    }

    @Override
    public int hashCode() {
        return 31 * Objects.hashCode(key) + Long.hashCode(size + rows + deletedRows + extra);
    }

    /** {@code Year=#3/f} becomes {@code Year=#/f}: the numbers shift whenever a partition comes or goes. */
    static String withoutMaskNumbers(String path) {
        StringBuilder kept = new StringBuilder();
        int from = 0;
        for (int mark = path.indexOf('#'); mark >= 0; mark = path.indexOf('#', mark + 1)) {
            int end = mark + 1;
            while (end < path.length() && Character.isDigit(path.charAt(end))) {
                end++;
            }
            boolean startsValue = mark == 0 || path.charAt(mark - 1) == '=' || path.charAt(mark - 1) == '/';
            if (startsValue && path.startsWith("/", end)) {
                kept.append(path, from, mark + 1);
                from = end;
            }
        }
        return from == 0 ? path : kept.append(path, from, path.length()).toString();
    }
}
