package io.pqax.collect.internal.totals;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.fields.ColumnFields;
import io.pqax.table.internal.parquet.Leaf;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Finds the top-level column that a footer's leaf belongs to. */
final class ColumnMatcher {
    private final Map<Long, Long> byFieldId = new HashMap<>();
    private final Map<String, Long> byName = new HashMap<>();
    private final Map<String, Long> byLowerCaseName = new HashMap<>();

    ColumnMatcher(Rows columns) {
        for (Row column : columns) {
            long fieldId = column.getLong(ColumnFields.FIELD_ID);
            if (fieldId != UNKNOWN) {
                byFieldId.putIfAbsent(fieldId, column.id());
            }
            String name = column.getOr(ColumnFields.PHYSICAL_NAME, column.getOr(ColumnFields.NAME, ""));
            byName.putIfAbsent(name, column.id());
            byLowerCaseName.merge(name.toLowerCase(Locale.ROOT), column.id(), (one, another) -> UNKNOWN);
        }
    }

    /** The column's id; {@code UNKNOWN} if the table declares none for this leaf. */
    long columnOf(Leaf leaf) {
        if (leaf.topFieldId() != UNKNOWN && !byFieldId.isEmpty()) {
            return byFieldId.getOrDefault(leaf.topFieldId(), UNKNOWN);
        }
        String name = leaf.path().get(0);
        return byName.getOrDefault(name, byLowerCaseName.getOrDefault(name.toLowerCase(Locale.ROOT), UNKNOWN));
    }
}
