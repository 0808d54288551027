package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** Ties a model's table to a stored one. */
public final class TableBindingFields {
    public static final TableSchema SCHEMA = new TableSchema("tableBindings");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> MODEL_BINDING = SCHEMA.reference("modelBinding", "modelBindings", Trait.REQUIRED);
    public static final Field<String> MODEL_TABLE = SCHEMA.text("modelTable", Trait.REQUIRED, Trait.NAME);
    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables", Trait.REQUIRED);

    private TableBindingFields() {}
}
