package io.pqax.format;

import static io.pqax.format.Unknown.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.format.fields.CollectionFields;
import io.pqax.format.internal.json.FieldValues;
import io.pqax.format.internal.json.JsonValues;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A footprint's {@code manifest.json}. A member of the wrong type reads as null.
 *
 * @param members all of them as JSON values, a producer's own included
 */
public record Manifest(Map<String, @Nullable Object> members) {
    public static final String NAME = "manifest.json";
    public static final String SUMMARY = "summary.json";
    public static final String PQAX = "pqax";
    static final String WRITTEN_VERSION = "0.2";

    public static final String FORMAT = "format";
    public static final String FORMAT_VERSION = "formatVersion";
    public static final String COLLECTION = "collection";
    public static final String PARTS = "parts";
    public static final String DICTIONARY_ID = "obfuscatorDictionaryId";
    public static final String OBFUSCATOR_LIB = "obfuscatorLib";
    public static final String OBFUSCATOR_LIB_VERSION = "obfuscatorLibVersion";
    public static final String PART_NAME = "name";
    public static final String PART_TABLES = "tables";

    /**
     * A listed part.
     *
     * @param tables the rows that it claims for each table; {@link Unknown#UNKNOWN} where that is no integer
     */
    public record Part(String name, Map<String, Long> tables) {}

    static Manifest of(CollectionInfo collection, Map<String, String> moreMembers, List<Part> parts) {
        List<Object> listed = new ArrayList<>();
        for (Part part : parts) {
            listed.add(new TreeMap<>(Map.of(PART_NAME, part.name(), PART_TABLES, part.tables())));
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        members.put(FORMAT, PQAX);
        members.put(FORMAT_VERSION, WRITTEN_VERSION);
        members.put(COLLECTION, CollectionFields.toJson(collection));
        members.putAll(new TreeMap<>(moreMembers));
        members.put(PARTS, listed);
        return new Manifest(members);
    }

    public @Nullable String format() {
        return text(FORMAT);
    }

    public @Nullable String formatVersion() {
        return text(FORMAT_VERSION);
    }

    public CollectionInfo collection() {
        return CollectionFields.fromJson(members.get(COLLECTION));
    }

    /** Equal in two footprints whose names were replaced under the same key. */
    public @Nullable String obfuscatorDictionaryId() {
        return text(DICTIONARY_ID);
    }

    public @Nullable String obfuscatorLib() {
        return text(OBFUSCATOR_LIB);
    }

    public @Nullable String obfuscatorLibVersion() {
        return text(OBFUSCATOR_LIB_VERSION);
    }

    /** The parts that have a name, each once. */
    public List<Part> parts() {
        Map<String, Part> parts = new LinkedHashMap<>();
        for (Object listed : members.get(PARTS) instanceof List<?> list ? list : List.of()) {
            if (listed instanceof Map<?, ?> part && part.get(PART_NAME) instanceof String name) {
                Map<String, Long> tables = new LinkedHashMap<>();
                for (Map.Entry<String, @Nullable Object> table :
                        FieldValues.members(part.get(PART_TABLES)).entrySet()) {
                    tables.put(table.getKey(), table.getValue() instanceof Long rows ? rows : UNKNOWN);
                }
                parts.putIfAbsent(name, new Part(name, tables));
            }
        }
        return List.copyOf(parts.values());
    }

    public void writeTo(OutputStream out) throws IOException {
        out.write(JsonValues.toJson(members).getBytes(UTF_8));
    }

    private @Nullable String text(String member) {
        return members.get(member) instanceof String text ? text : null;
    }
}
