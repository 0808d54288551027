package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** One order in which a table is or was sorted. */
public final class SortOrderFields {
    public static final TableSchema SCHEMA = new TableSchema("sortOrders");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables", Trait.REQUIRED);
    public static final Field<Long> ORDER_ID = SCHEMA.integer("orderId");
    public static final Field<Boolean> IS_DEFAULT = SCHEMA.flag("isDefault");

    private SortOrderFields() {}
}
