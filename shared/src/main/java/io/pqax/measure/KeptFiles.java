package io.pqax.measure;

import io.pqax.format.Rows;
import io.pqax.format.fields.FileFields;
import java.util.Arrays;

/** What the measures need of one table's rows in {@code files}, gathered a part at a time. */
final class KeptFiles {
    private long[] sizes = new long[4];
    private int sizeCount;
    private double deletedSize;
    private long knownOrderCount;
    private long vOrderedCount;
    private double knownOrderSize;
    private double vOrderedSize;

    void add(Rows files, int row) {
        long size = files.getLong(row, FileFields.FILE_SIZE);
        if (size >= 0) {
            if (sizeCount == sizes.length) {
                sizes = Arrays.copyOf(sizes, sizeCount * 2);
            }
            sizes[sizeCount++] = size;
            deletedSize += StorageStack.deletedSize(
                    Terms.of(size),
                    Terms.of(files.getLong(row, FileFields.DELETED_ROW_COUNT)),
                    Terms.of(files.getLong(row, FileFields.ROW_COUNT)));
        }
        Boolean isVOrdered = files.get(row, FileFields.IS_V_ORDERED);
        if (isVOrdered != null) {
            double bytes = Terms.orElse(Terms.of(size), 0);
            knownOrderCount++;
            knownOrderSize += bytes;
            vOrderedCount += isVOrdered ? 1 : 0;
            vOrderedSize += isVOrdered ? bytes : 0;
        }
    }

    /** The sizes that are known. */
    long[] sizes() {
        return Arrays.copyOf(sizes, sizeCount);
    }

    double deletedSize() {
        return sizeCount == 0 ? Terms.ABSENT : deletedSize;
    }

    double vOrderShare() {
        return Terms.ratio(Terms.of(vOrderedCount), Terms.of(knownOrderCount));
    }

    double vOrderBytesShare() {
        return Terms.ratio(vOrderedSize, knownOrderSize);
    }
}
