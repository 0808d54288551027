package io.pqax.format.internal.validate;

import io.pqax.format.Field;
import io.pqax.format.PqaxTables;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.internal.json.JsonNumber;
import io.pqax.format.internal.json.ParsedTable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Ids are positive and unique across parts, and references never dangle. */
public final class ReferenceRules {
    private ReferenceRules() {}

    public static void check(Evidence evidence, Violations found) {
        Map<String, IdMap> idsByTable = new HashMap<>();
        for (TableSchema table : PqaxTables.TABLES) {
            Field<Long> id = table.idField();
            if (id != null) {
                IdMap ids = new IdMap();
                boolean hasAllIds = evidence.isWhole(table.name());
                for (Evidence.Slice slice : evidence.slices(table)) {
                    checkIds(slice, id, ids, found);
                    hasAllIds &=
                            slice.rows().isEmpty() || slice.table().shape(id).length() != ParsedTable.NO_ARRAY;
                }
                if (hasAllIds) {
                    idsByTable.put(table.name(), ids);
                }
            }
        }
        for (TableSchema table : PqaxTables.TABLES) {
            for (Evidence.Slice slice : evidence.slices(table)) {
                for (Field<?> field : table.fields()) {
                    IdMap ids = idsByTable.get(field.target());
                    IdMap references = slice.references().get(field.name());
                    if (ids != null && references != null) {
                        checkReferences(slice, field, references, ids, found);
                    }
                }
            }
        }
    }

    private static void checkIds(Evidence.Slice slice, Field<Long> field, IdMap ids, Violations found) {
        found.countCheck();
        Rows rows = slice.rows();
        BitSet nonIntegers = slice.table().shape(field).nonIntegers();
        int before = ids.size();
        for (int row = 0; row < rows.size(); row++) {
            long id = rows.getLong(row, field);
            if (id > 0 && !nonIntegers.get(row)) {
                ids.put(id, 0);
            }
        }
        int faulty = rows.size() - (ids.size() - before);
        if (faulty > 0) {
            found.add(
                    "table.idUnique",
                    faulty + " id(s) repeat or are not positive integers.",
                    slice.part(),
                    rows.schema().name(),
                    field.name());
        }
    }

    private static void checkReferences(
            Evidence.Slice slice, Field<?> field, IdMap references, IdMap ids, Violations found) {
        found.countCheck();
        long dangling = 0;
        long first = 0;
        for (int index = references.size() - 1; index >= 0; index--) {
            if (!ids.has(references.keyAt(index))) {
                dangling += references.valueAt(index);
                first = references.keyAt(index);
            }
        }
        if (dangling > 0) {
            String example = JsonNumber.fits(first) ? ", such as " + first : "";
            found.add(
                    "table.reference",
                    dangling + " reference(s) name no row of " + field.target() + example + ".",
                    slice.part(),
                    slice.rows().schema().name(),
                    field.name());
        }
    }
}
