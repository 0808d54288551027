package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** One key of a sort order. */
public final class SortFieldFields {
    public static final TableSchema SCHEMA = new TableSchema("sortFields");

    public static final Field<Long> SORT_ORDER = SCHEMA.reference("sortOrder", "sortOrders", Trait.REQUIRED);
    public static final Field<Long> POSITION = SCHEMA.integer("position", Trait.REQUIRED);
    public static final Field<Long> SOURCE_COLUMN = SCHEMA.reference("sourceColumn", "columns", Trait.REQUIRED);
    public static final Field<String> TRANSFORM = SCHEMA.text("transform");
    public static final Field<String> DIRECTION = SCHEMA.text("direction", Trait.REQUIRED);
    public static final Field<String> NULL_ORDER = SCHEMA.text("nullOrder");

    private SortFieldFields() {}
}
