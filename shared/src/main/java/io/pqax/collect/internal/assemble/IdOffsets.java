package io.pqax.collect.internal.assemble;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Field;
import io.pqax.format.FieldType;
import io.pqax.format.Rows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the ids of one fragment after another, each counting from 1, into ids of the whole footprint. */
final class IdOffsets {
    private final Map<String, Long> rowsSoFar = new HashMap<>();
    private Map<String, Long> offsets = Map.of();

    void nextFragment() {
        offsets = Map.copyOf(rowsSoFar);
    }

    /** Shifts the ids and references of rows of the current fragment, in place. */
    @SuppressWarnings("unchecked") // A field's type tells its Java type.
    void shift(Rows rows) {
        String table = rows.schema().name();
        rowsSoFar.merge(table, (long) rows.size(), Long::sum);
        for (Field<?> field : rows.schema().fields()) {
            long offset = offsets.getOrDefault(field.target() != null ? field.target() : table, 0L);
            if (offset == 0 || !rows.mayHave(field)) {
                continue;
            }
            if (field.type() == FieldType.ID || field.type() == FieldType.REFERENCE) {
                shiftIds(rows, (Field<Long>) field, offset);
            } else if (field.type() == FieldType.REFERENCE_LIST) {
                shiftLists(rows, (Field<List<Long>>) field, offset);
            }
        }
    }

    private static void shiftIds(Rows rows, Field<Long> field, long offset) {
        long[] ids = rows.longColumn(field);
        for (int row = 0; row < rows.size(); row++) {
            ids[row] += ids[row] == UNKNOWN ? 0 : offset;
        }
    }

    private static void shiftLists(Rows rows, Field<List<Long>> field, long offset) {
        for (int row = 0; row < rows.size(); row++) {
            List<Long> ids = rows.get(row, field);
            if (ids != null) {
                rows.set(row, field, ids.stream().map(id -> id + offset).toList());
            }
        }
    }
}
