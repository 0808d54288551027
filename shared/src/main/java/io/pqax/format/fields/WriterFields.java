package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** One combination of writing program and V-Order among a table's files. */
public final class WriterFields {
    public static final TableSchema SCHEMA = new TableSchema("writers");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables", Trait.REQUIRED);
    public static final Field<String> CREATED_BY = SCHEMA.text("createdBy");
    public static final Field<Boolean> IS_V_ORDERED = SCHEMA.flag("isVOrdered");
    public static final Field<String> V_ORDER_LEVEL = SCHEMA.text("vOrderLevel");
    public static final Field<Long> FILE_COUNT = SCHEMA.integer("fileCount");
    public static final Field<Long> FILE_SIZE = SCHEMA.integer("fileSize");

    private WriterFields() {}
}
