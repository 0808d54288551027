package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** A row group of a Parquet file. */
public final class RowGroupFields {
    public static final TableSchema SCHEMA = new TableSchema("rowGroups");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> FILE = SCHEMA.reference("file", "files", Trait.REQUIRED);
    public static final Field<Long> ORDINAL = SCHEMA.integer("ordinal", Trait.REQUIRED);
    public static final Field<Long> ROW_COUNT = SCHEMA.integer("rowCount", Trait.REQUIRED);
    public static final Field<Long> UNCOMPRESSED_SIZE = SCHEMA.integer("uncompressedSize");
    public static final Field<Long> COMPRESSED_SIZE = SCHEMA.integer("compressedSize");

    private RowGroupFields() {}
}
