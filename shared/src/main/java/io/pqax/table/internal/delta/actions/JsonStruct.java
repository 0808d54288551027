package io.pqax.table.internal.delta.actions;

import static io.pqax.format.Unknown.UNKNOWN;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object. */
public final class JsonStruct implements Struct {
    private final Map<String, ?> members;

    private JsonStruct(Map<String, ?> members) {
        this.members = members;
    }

    /** Throws {@link LogException} unless the text starts with an object that is within the limits. */
    public static JsonStruct parse(String text) {
        try (JsonParser parser = LogJson.FACTORY.createParser(text)) {
            JsonStruct struct = parser.nextToken() == null ? null : from(LogJson.read(parser));
            if (struct == null) {
                throw new LogException("It is not a JSON object.");
            }
            return struct;
        } catch (IOException failure) {
            throw LogJson.refusal(failure);
        }
    }

    /** Null unless the value, which {@link LogJson} read, is an object. */
    @SuppressWarnings("unchecked") // The names of members are strings.
    public static @Nullable JsonStruct from(@Nullable Object value) {
        return value instanceof Map<?, ?> members ? new JsonStruct((Map<String, ?>) members) : null;
    }

    public @Nullable Object value(String name) {
        return members.get(name);
    }

    /** Empty if absent. */
    List<?> elements(String name) {
        return members.get(name) instanceof List<?> elements ? elements : List.of();
    }

    @Override
    public Collection<String> names() {
        return members.keySet();
    }

    @Override
    public @Nullable JsonStruct child(String name) {
        return from(members.get(name));
    }

    @Override
    public @Nullable String text(String name) {
        return members.get(name) instanceof String text ? text : null;
    }

    @Override
    public long number(String name) {
        Object value = members.get(name);
        return value instanceof Integer || value instanceof Long ? ((Number) value).longValue() : UNKNOWN;
    }

    @Override
    public @Nullable Boolean flag(String name) {
        return members.get(name) instanceof Boolean flag ? flag : null;
    }

    @Override
    public List<String> texts(String name) {
        return elements(name).stream()
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .toList();
    }

    @Override
    public Map<String, String> map(String name) {
        if (!(members.get(name) instanceof Map<?, ?> entries) || entries.isEmpty()) {
            return Map.of();
        }
        Map<String, String> texts = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : entries.entrySet()) {
            if (entry.getValue() != null) {
                texts.put((String) entry.getKey(), LogJson.textOf(entry.getValue()));
            }
        }
        return texts;
    }
}
