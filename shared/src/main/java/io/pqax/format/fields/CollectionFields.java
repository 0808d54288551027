package io.pqax.format.fields;

import io.pqax.format.CollectionInfo;
import io.pqax.format.Field;
import io.pqax.format.Field.Trait;
import io.pqax.format.TableSchema;
import io.pqax.format.internal.Timestamps;
import io.pqax.format.internal.json.FieldValues;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of the manifest's {@code collection}, and their way to and from a {@link CollectionInfo}. */
public final class CollectionFields {
    public static final TableSchema SCHEMA = new TableSchema("collection");
    static final Field<String> APP = SCHEMA.text("collectorApp");
    static final Field<String> APP_VERSION = SCHEMA.text("collectorAppVersion");
    static final Field<String> LIB = SCHEMA.text("collectorLib");
    static final Field<String> LIB_VERSION = SCHEMA.text("collectorLibVersion");
    static final Field<Long> STARTED_AT = SCHEMA.timestamp("startedAt");
    static final Field<Long> COMPLETED_AT = SCHEMA.timestamp("completedAt");
    static final Field<Long> LEVEL = SCHEMA.integer("level", Trait.REQUIRED);
    static final Field<Boolean> DATA_VALUES = SCHEMA.flag("includesDataValues");
    static final Field<Boolean> PARTITION_VALUES = SCHEMA.flag("includesPartitionValues");
    static final Field<Long> REQUEST_COUNT = SCHEMA.integer("requestCount");
    static final Field<Long> BYTES_READ = SCHEMA.integer("bytesRead");

    private CollectionFields() {}

    public static CollectionInfo fromJson(@Nullable Object json) {
        Map<String, @Nullable Object> values =
                FieldValues.object(SCHEMA.fields(), FieldValues.members(json), new HashSet<>());
        return new CollectionInfo(
                (String) values.get(APP.name()),
                (String) values.get(APP_VERSION.name()),
                (String) values.get(LIB.name()),
                (String) values.get(LIB_VERSION.name()),
                (Long) values.get(STARTED_AT.name()),
                (Long) values.get(COMPLETED_AT.name()),
                (Long) values.get(LEVEL.name()),
                (Boolean) values.get(DATA_VALUES.name()),
                (Boolean) values.get(PARTITION_VALUES.name()),
                (Long) values.get(REQUEST_COUNT.name()),
                (Long) values.get(BYTES_READ.name()));
    }

    public static Map<String, @Nullable Object> toJson(CollectionInfo info) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put(APP.name(), info.collectorApp());
        json.put(APP_VERSION.name(), info.collectorAppVersion());
        json.put(LIB.name(), info.collectorLib());
        json.put(LIB_VERSION.name(), info.collectorLibVersion());
        json.put(STARTED_AT.name(), time(info.startedAt()));
        json.put(COMPLETED_AT.name(), time(info.completedAt()));
        json.put(LEVEL.name(), info.level());
        json.put(DATA_VALUES.name(), info.includesDataValues());
        json.put(PARTITION_VALUES.name(), info.includesPartitionValues());
        json.put(REQUEST_COUNT.name(), info.requestCount());
        json.put(BYTES_READ.name(), info.bytesRead());
        json.values().removeAll(Collections.singleton(null));
        return json;
    }

    private static @Nullable String time(@Nullable Long millis) {
        return millis == null ? null : Timestamps.format(millis);
    }
}
