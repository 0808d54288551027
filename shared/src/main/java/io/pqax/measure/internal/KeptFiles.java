package io.pqax.measure.internal;

import io.pqax.format.Rows;
import io.pqax.format.fields.FileFields;
import io.pqax.measure.StorageStack;
import java.util.Arrays;

/** What the measures need of one table's rows in {@code files}, gathered a part at a time. */
public final class KeptFiles {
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
                    NanMath.of(size),
                    NanMath.of(files.getLong(row, FileFields.DELETED_ROW_COUNT)),
                    NanMath.of(files.getLong(row, FileFields.ROW_COUNT)));
        }
        Boolean isVOrdered = files.get(row, FileFields.IS_V_ORDERED);
        if (isVOrdered != null) {
            double bytes = NanMath.orElse(NanMath.of(size), 0);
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

    public double deletedSize() {
        return sizeCount == 0 ? NanMath.ABSENT : deletedSize;
    }

    double vOrderShare() {
        return NanMath.ratio(NanMath.of(vOrderedCount), NanMath.of(knownOrderCount));
    }

    double vOrderBytesShare() {
        return NanMath.ratio(vOrderedSize, knownOrderSize);
    }
}
