package io.pqax.format.internal.json;

import io.pqax.format.Field;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import java.util.BitSet;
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
public record ParsedTable(Rows rows, Map<String, Shape> shapes, Map<String, @Nullable Object> foreign) {
    public static final int NO_ARRAY = -1;

    /**
     * A member of a table.
     *
     * @param length of its array, or {@link #NO_ARRAY}
     * @param hasNull whether the array holds a JSON null
     * @param nonIntegers in a column of integers, the rows that hold something else than an integer or null
     */
    public record Shape(int length, boolean hasNull, Set<FieldValues.Fault> faults, BitSet nonIntegers) {
        Shape(int length, boolean hasNull, Set<FieldValues.Fault> faults) {
            this(length, hasNull, faults, new BitSet(0));
        }
    }

    public Shape shape(Field<?> field) {
        Shape shape = shapes.get(field.name());
        return shape == null ? new Shape(NO_ARRAY, false, Set.of()) : shape;
    }

    public ParsedTable(TableSchema schema) {
        this(new Rows(schema), new LinkedHashMap<>(), new LinkedHashMap<>());
    }
}
