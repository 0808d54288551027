package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.List;

/** A leaf of a physical schema. */
public final class PhysicalColumnFields {
    public static final TableSchema SCHEMA = new TableSchema("physicalColumns");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> PHYSICAL_SCHEMA =
            SCHEMA.reference("physicalSchema", "physicalSchemas", Trait.REQUIRED);
    public static final Field<Long> ORDINAL = SCHEMA.integer("ordinal", Trait.REQUIRED);
    public static final Field<List<String>> PATH = SCHEMA.texts("path", Trait.REQUIRED, Trait.NAME);
    public static final Field<String> PHYSICAL_TYPE = SCHEMA.text("physicalType", Trait.REQUIRED);
    public static final Field<Long> TYPE_LENGTH = SCHEMA.integer("typeLength");
    public static final Field<String> LOGICAL_TYPE = SCHEMA.text("logicalType");
    public static final Field<String> REPETITION = SCHEMA.text("repetition");
    public static final Field<Long> FIELD_ID = SCHEMA.integer("fieldId");
    public static final Field<Long> COLUMN = SCHEMA.reference("column", "columns");
    public static final Field<Long> COMPRESSED_SIZE = SCHEMA.integer("compressedSize");
    public static final Field<Long> UNCOMPRESSED_SIZE = SCHEMA.integer("uncompressedSize");
    public static final Field<Long> CHUNK_COUNT = SCHEMA.integer("chunkCount");

    private PhysicalColumnFields() {}
}
