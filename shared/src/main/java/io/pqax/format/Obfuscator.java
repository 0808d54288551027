package io.pqax.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.format.Field.Trait;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.DeltaFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.internal.obfuscate.Pseudonyms;
import io.pqax.format.internal.obfuscate.PublicWords;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Makes a copy of a footprint that can be handed to an outsider: every name is replaced, consistently under a key, and
 * data values are dropped. Unlike {@link Rewriter}, it leaves out whatever it does not know, since that may hold names.
 */
public final class Obfuscator {
    /** Names are easy to guess, so the key is all that protects them. */
    public static final int MIN_KEY_LENGTH = 16;

    private static final String LIBRARY = "pqax-azure";

    private final Pseudonyms pseudonyms;
    private final String libraryVersion;

    /** An instance is for one thread. */
    public Obfuscator(String key, String libraryVersion) {
        if (key.length() < MIN_KEY_LENGTH) {
            throw new IllegalArgumentException("The key must have at least " + MIN_KEY_LENGTH
                    + " characters. Make one with: openssl rand -hex 32");
        }
        this.pseudonyms = new Pseudonyms(key.getBytes(UTF_8));
        this.libraryVersion = libraryVersion;
    }

    /** Changes the reader's summary, which is of no further use. */
    public void obfuscate(FootprintReader in, Path out) {
        try (FootprintWriter writer = new FootprintWriter(out)) {
            for (TableSchema table : PqaxTables.DETAIL_TABLES) {
                in.forEachPart(table, part -> {
                    obfuscate(part);
                    writer.append(part);
                });
            }
            in.summary().tables().forEach(this::obfuscate);
            writer.finish(
                    withoutValues(in.manifest().collection()),
                    in.summary(),
                    Map.of(
                            Manifest.DICTIONARY_ID, pseudonyms.keyId(),
                            Manifest.OBFUSCATOR_LIB, LIBRARY,
                            Manifest.OBFUSCATOR_LIB_VERSION, libraryVersion));
        }
    }

    private static CollectionInfo withoutValues(CollectionInfo info) {
        return new CollectionInfo(
                info.collectorApp(),
                info.collectorAppVersion(),
                info.collectorLib(),
                info.collectorLibVersion(),
                info.startedAt(),
                info.completedAt(),
                info.level(),
                false,
                false,
                info.requestCount(),
                info.bytesRead());
    }

    @SuppressWarnings("unchecked") // Each case knows its field's type.
    private void obfuscate(Rows rows) {
        for (Field<?> field : rows.schema().fields()) {
            if (field.is(Trait.DATA_VALUE) || field.is(Trait.MESSAGE)) {
                rows.clear(field);
                continue;
            }
            switch (rows.schema().name() + "." + field.name()) {
                case "issues.message" -> rows.clear(field);
                case "sources.location", "tables.location", "issues.path", "files.path", "deleteFiles.path" ->
                    replace(rows, (Field<String>) field, pseudonyms::path);
                case "columns.dataType", "physicalColumns.logicalType" ->
                    replace(rows, (Field<String>) field, pseudonyms::type);
                case "tables.tableId" -> replace(rows, TableFields.TABLE_ID, pseudonyms::name);
                case "tables.properties" -> replace(rows, TableFields.PROPERTIES, this::properties);
                case "commits.metrics" -> replace(rows, CommitFields.METRICS, Obfuscator::metrics);
                default -> {
                    if (field.type() == FieldType.OBJECT) {
                        replace(rows, (Field<Map<String, Object>>) field, object -> knownMembers(field, object));
                    } else if (field.is(Trait.PATH)) {
                        replace(rows, (Field<Object>) field, texts -> replaceTexts(texts, pseudonyms::path));
                    } else if (mayHoldNames(rows.schema(), field)) {
                        replace(rows, (Field<Object>) field, texts -> replaceTexts(texts, pseudonyms::name));
                    }
                }
            }
        }
    }

    private static <T> void replace(Rows rows, Field<T> field, UnaryOperator<T> replacement) {
        for (int row = 0; row < rows.size(); row++) {
            T value = rows.get(row, field);
            if (value != null) {
                rows.set(row, field, replacement.apply(value));
            }
        }
    }

    /** Text that we added counts as a name unless it is declared otherwise, so that a new field cannot leak. */
    private static boolean mayHoldNames(TableSchema table, Field<?> field) {
        boolean isOurs = table.isExtension() || field.isExtension();
        return field.is(Trait.NAME) || (isOurs && field.type().holdsText() && !field.is(Trait.KEYWORD));
    }

    private Object replaceTexts(Object value, UnaryOperator<String> replacement) {
        if (value instanceof List<?> list) {
            return list.stream().map(text -> replaceTexts(text, replacement)).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> replaced = new LinkedHashMap<>();
            map.forEach((key, text) ->
                    replaced.put(unless(PublicWords.IDENTIFIER, (String) key), replaceTexts(text, replacement)));
            return replaced;
        }
        return replacement.apply((String) value);
    }

    private Map<String, String> properties(Map<String, String> properties) {
        Map<String, String> replaced = new LinkedHashMap<>();
        properties.forEach((key, value) -> {
            if (PublicWords.PROPERTY.matcher(key).matches()) {
                replaced.put(key, unless(PublicWords.PROPERTY_VALUE, value));
            } else if (!key.toLowerCase(Locale.ROOT).startsWith("delta.constraints.")) {
                replaced.put(pseudonyms.name(key), pseudonyms.name(value));
            }
        });
        return replaced;
    }

    private static Map<String, String> metrics(Map<String, String> metrics) {
        Map<String, String> kept = new LinkedHashMap<>(metrics);
        kept.entrySet()
                .removeIf(metric -> !PublicWords.METRIC.matcher(metric.getKey()).matches()
                        || !PublicWords.METRIC_VALUE.matcher(metric.getValue()).matches());
        return kept;
    }

    private Map<String, Object> knownMembers(Field<?> field, Map<String, Object> object) {
        Map<String, Object> kept = new LinkedHashMap<>(object);
        kept.keySet().retainAll(field.members().stream().map(Field::name).toList());
        if (kept.get(DeltaFields.DOMAINS.name()) instanceof List<?> domains) {
            kept.put(
                    DeltaFields.DOMAINS.name(),
                    domains.stream()
                            .map(domain -> unless(PublicWords.DOMAIN, (String) domain))
                            .toList());
        }
        return kept;
    }

    private String unless(Pattern isPublic, String text) {
        return isPublic.matcher(text).matches() ? text : pseudonyms.name(text);
    }
}
