package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.TableSchema;

/** The members of {@code tables.iceberg}. */
public final class IcebergFields {
    public static final TableSchema SCHEMA = new TableSchema("iceberg");

    public static final Field<Long> FORMAT_VERSION = SCHEMA.integer("formatVersion");
    public static final Field<Long> CURRENT_SCHEMA_ID = SCHEMA.integer("currentSchemaId");
    public static final Field<Long> SCHEMA_COUNT = SCHEMA.integer("schemaCount");
    public static final Field<Long> SNAPSHOT_COUNT = SCHEMA.integer("snapshotCount");
    public static final Field<Long> REF_COUNT = SCHEMA.integer("refCount");
    public static final Field<Long> MANIFEST_COUNT = SCHEMA.integer("manifestCount");
    public static final Field<Long> MANIFEST_SIZE = SCHEMA.integer("manifestSize");
    public static final Field<Long> STATISTICS_FILE_COUNT = SCHEMA.integer("statisticsFileCount");

    private IcebergFields() {}
}
