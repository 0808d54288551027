package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.List;

/** An Iceberg delete file or deletion vector. */
public final class DeleteFileFields {
    public static final TableSchema SCHEMA = new TableSchema("deleteFiles");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables", Trait.REQUIRED);
    public static final Field<String> KIND = SCHEMA.text("kind", Trait.REQUIRED);
    public static final Field<String> PATH = SCHEMA.text("path", Trait.NAME);
    public static final Field<String> FORMAT = SCHEMA.text("format");
    public static final Field<Long> FILE_SIZE = SCHEMA.integer("fileSize");
    public static final Field<Long> RECORD_COUNT = SCHEMA.integer("recordCount");
    public static final Field<Long> REFERENCED_FILE = SCHEMA.reference("referencedFile", "files");
    public static final Field<List<Long>> EQUALITY_COLUMNS = SCHEMA.references("equalityColumns", "columns");
    public static final Field<Long> PARTITION = SCHEMA.reference("partition", "partitions");

    private DeleteFileFields() {}
}
