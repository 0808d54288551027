package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.List;

/** One leaf column within one row group. */
public final class ChunkFields {
    public static final TableSchema SCHEMA = new TableSchema("columnChunks");

    public static final Field<Long> ROW_GROUP = SCHEMA.reference("rowGroup", "rowGroups", Trait.REQUIRED);
    public static final Field<Long> PHYSICAL_COLUMN =
            SCHEMA.reference("physicalColumn", "physicalColumns", Trait.REQUIRED);
    public static final Field<String> CODEC = SCHEMA.text("codec");
    public static final Field<List<String>> ENCODINGS = SCHEMA.texts("encodings");
    public static final Field<Long> VALUE_COUNT = SCHEMA.integer("valueCount");
    public static final Field<Long> NULL_COUNT = SCHEMA.integer("nullCount");
    public static final Field<Long> COMPRESSED_SIZE = SCHEMA.integer("compressedSize", Trait.REQUIRED);
    public static final Field<Long> UNCOMPRESSED_SIZE = SCHEMA.integer("uncompressedSize", Trait.REQUIRED);
    public static final Field<Boolean> HAS_DICTIONARY_PAGE = SCHEMA.flag("hasDictionaryPage");
    public static final Field<Long> DICTIONARY_PAGE_SIZE = SCHEMA.integer("dictionaryPageSize");
    public static final Field<Long> DATA_PAGE_COUNT = SCHEMA.integer("dataPageCount");
    public static final Field<Long> DICTIONARY_ENCODED_PAGE_COUNT = SCHEMA.integer("dictionaryEncodedPageCount");
    public static final Field<Long> UNENCODED_BYTE_ARRAY_DATA_BYTES = SCHEMA.integer("unencodedByteArrayDataBytes");
    public static final Field<Long> BLOOM_FILTER_SIZE = SCHEMA.integer("bloomFilterSize");
    public static final Field<String> MIN_VALUE = SCHEMA.text("minValue", Trait.DATA_VALUE);
    public static final Field<String> MAX_VALUE = SCHEMA.text("maxValue", Trait.DATA_VALUE);
    public static final Field<Long> DISTINCT_COUNT = SCHEMA.integer("distinctCount");
    public static final Field<Long> DICTIONARY_ENTRY_COUNT = SCHEMA.integer("dictionaryEntryCount");

    private ChunkFields() {}
}
