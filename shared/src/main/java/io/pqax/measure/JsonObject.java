package io.pqax.measure;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.format.Field;
import io.pqax.format.FieldType;
import io.pqax.format.Row;
import io.pqax.format.internal.Timestamps;
import io.pqax.internal.Json;
import io.pqax.measure.internal.AnswerFormat;
import java.io.StringWriter;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON answer, indented by 2. A member is null, a text, a number, a boolean, a map, another of these objects, or a
 * list or stream of such values. A stream is written an element at a time, so that a long answer is never all in memory.
 */
public final class JsonObject {
    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    public JsonObject put(String name, @Nullable Object value) {
        members.put(name, value);
        return this;
    }

    /** Adds fields of a row under their own names. */
    public JsonObject copy(Row row, Field<?>... fields) {
        for (Field<?> field : fields) {
            put(field.name(), shown(field, row.get(field)));
        }
        return this;
    }

    /** A field's value as JSON shows it: a time becomes text. */
    public static @Nullable Object shown(Field<?> field, @Nullable Object value) {
        return field.type() == FieldType.TIMESTAMP && value instanceof Long time ? Timestamps.format(time) : value;
    }

    /** Writes the object and a line break. The writer stays open. */
    public void write(Writer out) {
        AnswerFormat.write(this, out);
    }

    public String toText() {
        StringWriter text = new StringWriter();
        write(text);
        return text.toString();
    }

    /** For embedding in other JSON. */
    public ObjectNode tree() {
        return Json.read(toText(), ObjectNode.class);
    }

    public Map<String, @Nullable Object> members() {
        return members;
    }
}
