package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** A semantic model that reads tables of the footprint. */
public final class ModelBindingFields {
    public static final TableSchema SCHEMA = new TableSchema("modelBindings");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<String> MODEL_NAME = SCHEMA.text("modelName", Trait.REQUIRED, Trait.NAME);
    public static final Field<String> SERVER_NAME = SCHEMA.text("serverName", Trait.NAME);

    private ModelBindingFields() {}
}
