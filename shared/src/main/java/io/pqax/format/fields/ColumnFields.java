package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import java.util.List;

/** A top-level column, with its totals over the chunks of all its leaves. */
public final class ColumnFields {
    public static final TableSchema SCHEMA = new TableSchema("columns");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables", Trait.REQUIRED);
    public static final Field<Long> FIELD_ID = SCHEMA.integer("fieldId");
    public static final Field<String> NAME = SCHEMA.text("name", Trait.REQUIRED, Trait.NAME);
    public static final Field<String> DATA_TYPE = SCHEMA.text("dataType", Trait.REQUIRED);
    public static final Field<Boolean> IS_NULLABLE = SCHEMA.flag("isNullable");
    public static final Field<String> PHYSICAL_NAME = SCHEMA.text("physicalName", Trait.NAME);
    public static final Field<Boolean> IS_PARTITION_COLUMN = SCHEMA.flag("isPartitionColumn");
    public static final Field<String> DESCRIPTION = SCHEMA.text("description", Trait.NAME);
    public static final Field<Long> COMPRESSED_SIZE = SCHEMA.integer("compressedSize");
    public static final Field<Long> UNCOMPRESSED_SIZE = SCHEMA.integer("uncompressedSize");
    public static final Field<Long> VALUE_COUNT = SCHEMA.integer("valueCount");
    public static final Field<Long> NULL_COUNT = SCHEMA.integer("nullCount");
    public static final Field<Long> CHUNK_COUNT = SCHEMA.integer("chunkCount");
    public static final Field<Long> DICTIONARY_CHUNK_COUNT = SCHEMA.integer("dictionaryChunkCount");
    public static final Field<Long> FALLBACK_CHUNK_COUNT = SCHEMA.integer("fallbackChunkCount");
    public static final Field<Long> DICTIONARY_PAGE_SIZE = SCHEMA.integer("dictionaryPageSize");
    public static final Field<Long> UNENCODED_BYTE_ARRAY_DATA_BYTES = SCHEMA.integer("unencodedByteArrayDataBytes");
    public static final Field<List<String>> CODECS = SCHEMA.texts("codecs");
    public static final Field<List<String>> ENCODINGS = SCHEMA.texts("encodings");
    public static final Field<Long> FILE_COUNT_WITHOUT_COLUMN = SCHEMA.integer("fileCountWithoutColumn");
    public static final Field<Long> LARGEST_CHUNK_DISTINCT_COUNT = SCHEMA.integer("largestChunkDistinctCount");
    public static final Field<Long> DISTINCT_COUNT = SCHEMA.integer("distinctCount");
    public static final Field<Boolean> DISTINCT_COUNT_IS_ESTIMATE = SCHEMA.flag("distinctCountIsEstimate");
    public static final Field<String> DISTINCT_COUNT_SOURCE = SCHEMA.text("distinctCountSource");

    /** Compressed bytes of the chunks that fell back from their dictionary. Null if any may have. */
    public static final Field<Long> FALLBACK_SIZE = SCHEMA.integer("pqaz_fallbackSize");

    /** Bytes of the chunks whose codec is {@code UNCOMPRESSED}. */
    public static final Field<Long> NO_CODEC_SIZE = SCHEMA.integer("pqaz_noCodecSize");

    private ColumnFields() {}
}
