package io.pqax.export.internal;

import io.pqax.format.CollectionInfo;
import io.pqax.format.Field;
import io.pqax.format.FootprintReader;
import io.pqax.format.Manifest;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import java.util.concurrent.TimeUnit;

/** The table with one row for each footprint that an export holds in full. */
public final class FootprintsTable {
    public static final String NAME = "footprints";
    public static final TableSchema SCHEMA = new TableSchema(NAME);

    private static final Field<Long> COLLECTION_DATE = SCHEMA.date("collectionDate");
    private static final Field<String> FILE = SCHEMA.text("file");
    private static final Field<String> EMBEDDED_PART = SCHEMA.text("embeddedPart");
    private static final Field<String> FORMAT = SCHEMA.text("format");
    private static final Field<String> FORMAT_VERSION = SCHEMA.text("formatVersion");
    private static final Field<String> COLLECTOR_APP = SCHEMA.text("collectorApp");
    private static final Field<String> COLLECTOR_APP_VERSION = SCHEMA.text("collectorAppVersion");
    private static final Field<String> COLLECTOR_LIB = SCHEMA.text("collectorLib");
    private static final Field<String> COLLECTOR_LIB_VERSION = SCHEMA.text("collectorLibVersion");
    private static final Field<Long> STARTED_AT = SCHEMA.timestamp("startedAt");
    private static final Field<Long> COMPLETED_AT = SCHEMA.timestamp("completedAt");
    private static final Field<Long> LEVEL = SCHEMA.integer("level");
    private static final Field<Boolean> INCLUDES_DATA_VALUES = SCHEMA.flag("includesDataValues");
    private static final Field<Boolean> INCLUDES_PARTITION_VALUES = SCHEMA.flag("includesPartitionValues");
    private static final Field<Long> REQUEST_COUNT = SCHEMA.integer("requestCount");
    private static final Field<Long> BYTES_READ = SCHEMA.integer("bytesRead");
    private static final Field<String> OBFUSCATOR_DICTIONARY_ID = SCHEMA.text("obfuscatorDictionaryId");
    private static final Field<String> OBFUSCATOR_LIB = SCHEMA.text("obfuscatorLib");
    private static final Field<String> OBFUSCATOR_LIB_VERSION = SCHEMA.text("obfuscatorLibVersion");

    private FootprintsTable() {}

    static Rows rowOf(FootprintReader footprint, String fileName) {
        Manifest manifest = footprint.manifest();
        CollectionInfo collection = manifest.collection();
        Long collectedAt = collection.collectedAt();
        Long day = collectedAt == null ? null : Math.floorDiv(collectedAt, TimeUnit.DAYS.toMillis(1));
        return new Rows(SCHEMA)
                .add()
                .set(COLLECTION_DATE, day)
                .set(FILE, fileName)
                .set(EMBEDDED_PART, footprint.embeddedPart())
                .set(FORMAT, manifest.format())
                .set(FORMAT_VERSION, manifest.formatVersion())
                .set(COLLECTOR_APP, collection.collectorApp())
                .set(COLLECTOR_APP_VERSION, collection.collectorAppVersion())
                .set(COLLECTOR_LIB, collection.collectorLib())
                .set(COLLECTOR_LIB_VERSION, collection.collectorLibVersion())
                .set(STARTED_AT, collection.startedAt())
                .set(COMPLETED_AT, collection.completedAt())
                .set(LEVEL, collection.level())
                .set(INCLUDES_DATA_VALUES, collection.includesDataValues())
                .set(INCLUDES_PARTITION_VALUES, collection.includesPartitionValues())
                .set(REQUEST_COUNT, collection.requestCount())
                .set(BYTES_READ, collection.bytesRead())
                .set(OBFUSCATOR_DICTIONARY_ID, manifest.obfuscatorDictionaryId())
                .set(OBFUSCATOR_LIB, manifest.obfuscatorLib())
                .set(OBFUSCATOR_LIB_VERSION, manifest.obfuscatorLibVersion())
                .rows();
    }
}
