package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;

/** A live data file. */
public final class FileFields {
    public static final TableSchema SCHEMA = new TableSchema("files");

    public static final Field<Long> ID = SCHEMA.id();
    public static final Field<Long> TABLE = SCHEMA.reference("table", "tables", Trait.REQUIRED);
    public static final Field<String> PATH = SCHEMA.text("path", Trait.NAME);
    public static final Field<String> FORMAT = SCHEMA.text("format");
    public static final Field<Long> FILE_SIZE = SCHEMA.integer("fileSize");
    public static final Field<Long> MODIFIED_AT = SCHEMA.timestamp("modifiedAt");
    public static final Field<Long> ROW_COUNT = SCHEMA.integer("rowCount");
    public static final Field<Long> DELETED_ROW_COUNT = SCHEMA.integer("deletedRowCount");
    public static final Field<Long> DELETION_VECTOR_SIZE = SCHEMA.integer("deletionVectorSize");
    public static final Field<Long> PARTITION = SCHEMA.reference("partition", "partitions");
    public static final Field<Long> SORT_ORDER = SCHEMA.reference("sortOrder", "sortOrders");
    public static final Field<String> CLUSTERING_PROVIDER = SCHEMA.text("clusteringProvider");
    public static final Field<Boolean> IS_V_ORDERED = SCHEMA.flag("isVOrdered");
    public static final Field<Long> FOOTER_SIZE = SCHEMA.integer("footerSize");
    public static final Field<Long> PHYSICAL_SCHEMA = SCHEMA.reference("physicalSchema", "physicalSchemas");
    public static final Field<Long> WRITER = SCHEMA.reference("writer", "writers");
    public static final Field<Long> ROW_GROUP_COUNT = SCHEMA.integer("rowGroupCount");
    public static final Field<Long> COMPRESSED_SIZE = SCHEMA.integer("compressedSize");
    public static final Field<Long> UNCOMPRESSED_SIZE = SCHEMA.integer("uncompressedSize");

    private FileFields() {}
}
