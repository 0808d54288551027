package io.pqax.format;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compact JSON text of one value. */
public final class JsonValues {
    private JsonValues() {}

    /**
     * Writes null, a boolean, number or string, or a list or map of those: members in their own order, and non-ASCII
     * text unescaped. A lone surrogate, which UTF-8 cannot hold, becomes U+FFFD.
     */
    public static String toJson(@Nullable Object value) {
        StringBuilder json = new StringBuilder();
        append(json, value);
        return json.toString();
    }

    private static void append(StringBuilder json, @Nullable Object value) {
        String separator = "";
        if (value instanceof String text) {
            appendString(json, text);
        } else if (value instanceof List<?> list) {
            json.append('[');
            for (Object element : list) {
                append(json.append(separator), element);
                separator = ",";
            }
            json.append(']');
        } else if (value instanceof Map<?, ?> map) {
            json.append('{');
            for (Map.Entry<?, ?> member : map.entrySet()) {
                appendString(json.append(separator), String.valueOf(member.getKey()));
                append(json.append(':'), member.getValue());
                separator = ",";
            }
            json.append('}');
        } else {
            json.append(value);
        }
    }

    private static void appendString(StringBuilder json, String text) {
        json.append('"');
        int index = 0;
        while (index < text.length()) {
            int point = text.codePointAt(index);
            index += Character.charCount(point);
            if (point < ' ' || point == '"' || point == '\\') {
                int simple = "\"\\\b\f\n\r\t".indexOf(point);
                json.append('\\')
                        .append(
                                simple >= 0
                                        ? "\"\\bfnrt".substring(simple, simple + 1)
                                        : "u00" + HexFormat.of().toHexDigits((byte) point));
            } else {
                boolean isLoneSurrogate = point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
                json.appendCodePoint(isLoneSurrogate ? 0xFFFD : point);
            }
        }
        json.append('"');
    }
}
