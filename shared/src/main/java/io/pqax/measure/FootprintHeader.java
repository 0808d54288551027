package io.pqax.measure;

import io.pqax.format.CollectionInfo;
import io.pqax.format.FootprintReader;
import io.pqax.format.Manifest;
import io.pqax.format.internal.Timestamps;
import io.pqax.measure.internal.Figures;
import org.jspecify.annotations.Nullable;

/** The members with which a JSON answer says which footprint it is about. */
public final class FootprintHeader {
    private FootprintHeader() {}

    /** A footprint is shown under the name {@code file}. */
    public static JsonObject of(String file, FootprintReader footprint) {
        Manifest manifest = footprint.manifest();
        CollectionInfo collection = manifest.collection();
        Long collectedAt = collection.collectedAt();
        return new JsonObject()
                .put("file", file)
                .put("embeddedPart", footprint.embeddedPart())
                .put("format", "pqax")
                .put("formatVersion", manifest.formatVersion())
                .put("collector", versioned(collection.collectorApp(), collection.collectorAppVersion()))
                .put("library", versioned(collection.collectorLib(), collection.collectorLibVersion()))
                .put("collectedAt", collectedAt == null ? null : Timestamps.format(collectedAt))
                .put("level", collection.level());
    }

    /** Adds the thresholds of the measures, and the order and length of the list that follows. */
    public static JsonObject withOptions(JsonObject json, TableOrder order, @Nullable Integer top) {
        return json.put("smallFileSize", Measures.SMALL_FILE_SIZE)
                .put("tinyFileSize", Measures.TINY_FILE_SIZE)
                .put("sort", order.label())
                .put("top", top);
    }

    /** Adds how many tables were measured, and from what. */
    public static JsonObject withCoverage(JsonObject json, Measures measures) {
        return json.put("tableCount", measures.tables().size())
                .put("filesRead", measures.hasFiles())
                .put("warnings", measures.warnings());
    }

    /** Such as {@code by waste, the first 10}. */
    public static String describeOptions(TableOrder order, @Nullable Integer top) {
        return "by " + order.label() + (top == null ? "" : ", the first " + Figures.count(top));
    }

    private static @Nullable String versioned(@Nullable String name, @Nullable String version) {
        return name == null || version == null ? name : name + " " + version;
    }
}
