package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** A distinct schema among a table's footers. */
public final class PhysicalSchemaFields {
    public static final TableSchema SCHEMA = new TableSchema("physicalSchemas");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables", Trait.REQUIRED);
    public static final Field<Long> FILE_COUNT = SCHEMA.integer("fileCount");

    private PhysicalSchemaFields() {}
}
