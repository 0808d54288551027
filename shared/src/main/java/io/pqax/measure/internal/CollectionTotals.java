package io.pqax.measure.internal;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.CollectionMeasureFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.TableMeasureFields;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sums tables into a row of {@link CollectionMeasureFields}. */
public final class CollectionTotals {
    private CollectionTotals() {}

    public static Row of(List<MeasuredTable> tables, long sources, long columns) {
        Map<String, Object> depths = new TreeMap<>();
        for (MeasuredTable table : tables) {
            String depth = table.row().get(TableFields.DETAIL_DEPTH);
            if (depth != null) {
                depths.put(depth, (Long) depths.getOrDefault(depth, 0L) + 1);
            }
        }
        return new Rows(CollectionMeasureFields.SCHEMA)
                .add()
                .set(CollectionMeasureFields.SOURCES, sources)
                .set(CollectionMeasureFields.TABLES, tables.size())
                .set(CollectionMeasureFields.COLUMNS, columns)
                .set(CollectionMeasureFields.FILES, NanMath.integer(sum(tables, TableMeasureFields.FILE_COUNT)))
                .set(CollectionMeasureFields.FILE_SIZE, NanMath.integer(sum(tables, TableMeasureFields.FILE_SIZE)))
                .set(CollectionMeasureFields.ROW_COUNT, NanMath.integer(sum(tables, TableMeasureFields.ROW_COUNT)))
                .set(CollectionMeasureFields.FOOTPRINT, NanMath.number(sum(tables, TableMeasureFields.TOTAL)))
                .set(CollectionMeasureFields.WASTE, NanMath.number(sum(tables, TableMeasureFields.WASTE)))
                .set(CollectionMeasureFields.OVERHEAD, NanMath.number(sum(tables, TableMeasureFields.OVERHEAD)))
                .set(CollectionMeasureFields.DEPTHS, depths);
    }

    private static double sum(List<MeasuredTable> tables, Field<? extends Number> measure) {
        return NanMath.sum(
                tables.stream().mapToDouble(table -> table.term(measure)).toArray());
    }
}
