package io.pqax.format;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One table of one part as it was found.
 *
 * @param rows the values that were kept, as many rows as the longest array has
 * @param shapes what each member looked like
 * @param foreign the members that we do not know, if they were kept
 */
record ParsedTable(Rows rows, Map<String, Shape> shapes, Map<String, @Nullable Object> foreign) {
    static final int NO_ARRAY = -1;

    /**
     * A member of a table.
     *
     * @param length of its array, or {@link #NO_ARRAY}
     * @param hasNull whether the array holds a JSON null
     */
    record Shape(int length, boolean hasNull, Set<Values.Fault> faults) {}

    ParsedTable(TableSchema schema) {
        this(new Rows(schema), new LinkedHashMap<>(), new LinkedHashMap<>());
    }
}
