package io.pqax.format.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compact JSON text of one value. */
public final class JsonValues {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE).build();

    private JsonValues() {}

    /**
     * Writes null, a boolean, number or string, or a list or map of those: members in their own order, and non-ASCII
     * text unescaped. A lone surrogate, which UTF-8 cannot hold, becomes U+FFFD.
     */
    public static String toJson(@Nullable Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            write(json, value);
        } catch (IOException tooDeep) {
            throw new UncheckedIOException(tooDeep);
        }
        return wellFormed(text.toString());
    }

    static byte[] toBytes(@Nullable Object value) {
        byte[] plain = value instanceof String text ? quoteIfPlain(text) : null;
        return plain != null ? plain : toJson(value).getBytes(UTF_8);
    }

    /** Null unless the text is ASCII and needs no escape, as with most paths and all times. */
    private static byte @Nullable [] quoteIfPlain(String text) {
        byte[] quoted = new byte[text.length() + 2];
        for (int index = 0; index < text.length(); index++) {
            char letter = text.charAt(index);
            if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\') {
                return null;
            }
            quoted[index + 1] = (byte) letter;
        }
        quoted[0] = quoted[quoted.length - 1] = '"';
        return quoted;
    }

    /** Without a mapper, whose start takes a tenth of a short collection. */
    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Map<?, ?> members) {
            json.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                json.writeFieldName((String) member.getKey());
                write(json, member.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof List<?> elements) {
            json.writeStartArray();
            for (Object element : elements) {
                write(json, element);
            }
            json.writeEndArray();
        } else if (value instanceof JsonNumber number) {
            json.writeNumber(number.text());
        } else {
            json.writeObject(value);
        }
    }

    private static String wellFormed(String text) {
        int length = text.length();
        for (int i = 0; i < length; i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                int[] points = text.codePoints()
                        .map(point -> Character.getType(point) == Character.SURROGATE ? 0xFFFD : point)
                        .toArray();
                return new String(points, 0, points.length);
            }
        }
        return text;
    }
}
