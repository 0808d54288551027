package io.pqax.format.fields;

import io.pqax.format.Field;
import io.pqax.format.TableSchema;
import java.util.List;

/** The members of {@code tables.delta}. */
public final class DeltaFields {
    public static final TableSchema SCHEMA = new TableSchema("delta");

    public static final Field<Long> MIN_READER_VERSION = SCHEMA.integer("minReaderVersion");
    public static final Field<Long> MIN_WRITER_VERSION = SCHEMA.integer("minWriterVersion");
    public static final Field<List<String>> READER_FEATURES = SCHEMA.texts("readerFeatures");
    public static final Field<List<String>> WRITER_FEATURES = SCHEMA.texts("writerFeatures");
    public static final Field<Long> CHECKPOINT_VERSION = SCHEMA.integer("checkpointVersion");
    public static final Field<Long> COMMITS_AFTER_CHECKPOINT = SCHEMA.integer("commitsAfterCheckpoint");
    public static final Field<List<String>> DOMAINS = SCHEMA.texts("domains");

    private DeltaFields() {}
}
