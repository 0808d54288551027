package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.List;

/** A partition that has live files. */
public final class PartitionFields {
    public static final TableSchema SCHEMA = new TableSchema("partitions");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables", Trait.REQUIRED);
    public static final Field<Long> PARTITION_SPEC = SCHEMA.reference("partitionSpec", "partitionSpecs");
    public static final Field<List<String>> VALUES = SCHEMA.texts("values", Trait.DATA_VALUE, Trait.NULL_ELEMENTS);
    public static final Field<Long> FILE_COUNT = SCHEMA.integer("fileCount");
    public static final Field<Long> FILE_SIZE = SCHEMA.integer("fileSize");
    public static final Field<Long> ROW_COUNT = SCHEMA.integer("rowCount");
    public static final Field<Long> DELETED_ROW_COUNT = SCHEMA.integer("deletedRowCount");
    public static final Field<Long> LAST_MODIFIED_AT = SCHEMA.timestamp("lastModifiedAt");

    private PartitionFields() {}
}
