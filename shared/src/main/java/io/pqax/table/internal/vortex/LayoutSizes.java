package io.pqax.table.internal.vortex;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.table.internal.parquet.ColumnType.Struct;
import io.pqax.table.internal.parquet.FooterColumn;
import io.pqax.table.internal.parquet.FooterException;
import java.util.Arrays;
import java.util.BitSet;

/** Adds up the segments that a file's layout tree refers to, in all and for each top-level column. */
final class LayoutSizes {
    // The fields of Layout, in layout.fbs.
    private static final int ENCODING = 0;
    private static final int CHILDREN = 3;
    private static final int SEGMENTS = 4;

    private static final int SEGMENT_SPEC_SIZE = 16;

    private final String[] layoutIds;
    private final FlatTable.Vector segments;
    private final BitSet counted = new BitSet();
    private final long[] columnSizes;
    private boolean isSplitByColumn = true;
    private long total;

    LayoutSizes(FlatTable footer, FlatTable layout, FooterColumn root) {
        FlatTable.Vector specs = footer.vector(1, 4);
        this.layoutIds = new String[specs.size()];
        Arrays.setAll(layoutIds, index -> specs.table(index).text(0));
        this.segments = footer.vector(2, SEGMENT_SPEC_SIZE);
        if (root.type() instanceof Struct struct) {
            this.columnSizes = new long[struct.fields().size()];
            split(layout, root.isNullable());
        } else {
            this.columnSizes = new long[] {sum(layout)};
        }
        if (!isSplitByColumn) {
            Arrays.fill(columnSizes, UNKNOWN);
        }
    }

    long total() {
        return total;
    }

    /** All are {@code UNKNOWN} if some segment holds several columns, or if a layout above the columns is not known. */
    long[] columnSizes() {
        return columnSizes;
    }

    /** Descends through the layouts that hold whole rows, until one splits them into columns. */
    private void split(FlatTable layout, boolean hasValidity) {
        String id = idOf(layout);
        boolean isZoned = id.equals("vortex.zoned") || id.equals("vortex.stats");
        FlatTable.Vector children = layout.vector(CHILDREN, 4);
        int firstColumn = children.size() - columnSizes.length;
        boolean isColumnar = id.equals("vortex.struct") && (firstColumn == 0 || (hasValidity && firstColumn == 1));
        isSplitByColumn &= isColumnar || isZoned || id.equals("vortex.chunked");
        sumOwnSegments(layout);
        for (int index = 0; index < children.size(); index++) {
            FlatTable child = children.table(index);
            if (isColumnar && index >= firstColumn) {
                columnSizes[index - firstColumn] += sum(child);
            } else if (isColumnar || (isZoned && index > 0)) {
                sum(child); // The rows' validity or their zone map, which belong to no column.
            } else {
                split(child, hasValidity);
            }
        }
    }

    private long sum(FlatTable layout) {
        long size = sumOwnSegments(layout);
        FlatTable.Vector children = layout.vector(CHILDREN, 4);
        for (int index = 0; index < children.size(); index++) {
            size += sum(children.table(index));
        }
        return size;
    }

    private long sumOwnSegments(FlatTable layout) {
        FlatTable.Vector ids = layout.vector(SEGMENTS, 4);
        long size = 0;
        for (int index = 0; index < ids.size(); index++) {
            long id = ids.number(index, 0, 4);
            long length = segments.number(id, 8, 4);
            if (!counted.get((int) id)) {
                counted.set((int) id);
                size += length;
            }
        }
        total += size;
        return size;
    }

    private String idOf(FlatTable layout) {
        int index = (int) layout.number(ENCODING, 2);
        if (index >= layoutIds.length) {
            throw FooterException.invalid("it uses a layout that it does not name");
        }
        return layoutIds[index];
    }
}
