package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** Ties a model's column to a stored one. */
public final class ColumnBindingFields {
    public static final TableSchema SCHEMA = new TableSchema("columnBindings");

    public static final Field<Long> TABLE_BINDING = SCHEMA.reference("tableBinding", "tableBindings", Trait.REQUIRED);
    public static final Field<String> MODEL_COLUMN = SCHEMA.text("modelColumn", Trait.REQUIRED, Trait.NAME);
    public static final Field<Long> COLUMN = SCHEMA.reference("column", "columns", Trait.REQUIRED);

    private ColumnBindingFields() {}
}
