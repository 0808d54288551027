package io.pqax.format.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Compact JSON text of one value. */
public final class JsonValues {
    static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    private static final ObjectWriter WRITER = new ObjectMapper(FACTORY).writer();

    private JsonValues() {}

    /**
     * Writes null, a boolean, number or string, or a list or map of those: members in their own order, and non-ASCII
     * text unescaped. A lone surrogate, which UTF-8 cannot hold, becomes U+FFFD.
     */
    public static String toJson(@Nullable Object value) {
        try {
            return wellFormed(WRITER.writeValueAsString(value));
        } catch (JsonProcessingException tooDeep) {
            throw new UncheckedIOException(tooDeep);
        }
    }

    static String wellFormed(String text) {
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
