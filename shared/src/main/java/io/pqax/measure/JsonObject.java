package io.pqax.measure;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import io.pqax.format.Field;
import io.pqax.format.FieldType;
import io.pqax.format.Row;
import io.pqax.format.internal.Timestamps;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON answer, indented by 2. A member is null, a text, a number, a boolean, a map, another of these objects, or a
 * list or stream of such values. A stream is written an element at a time, so that a long answer is never all in memory.
 */
public final class JsonObject {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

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
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            json.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter));
            write(members, json);
            json.writeRaw('\n');
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String toText() {
        StringWriter text = new StringWriter();
        write(text);
        return text.toString();
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value instanceof JsonObject object) {
            write(object.members, json);
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> member : map.entrySet()) {
                json.writeFieldName(member.getKey().toString());
                write(member.getValue(), json);
            }
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            writeArray(list.iterator(), json);
        } else if (value instanceof Stream<?> stream) {
            writeArray(stream.iterator(), json);
        } else if (value instanceof Double number) {
            json.writeNumber(NanMath.isPresent(number) ? Figures.exact(number) : "null");
        } else {
            json.writeObject(value);
        }
    }

    private static void writeArray(Iterator<?> elements, JsonGenerator json) throws IOException {
        json.writeStartArray();
        while (elements.hasNext()) {
            write(elements.next(), json);
        }
        json.writeEndArray();
    }
}
