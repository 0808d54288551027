package io.pqax.table.internal.delta.actions;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON values as maps, lists, strings, numbers and booleans, within limits that keep any input small in memory. */
public final class LogJson {
    public static final int MAX_ACTION_BYTES = 16 << 20;
    public static final int MAX_VALUES = 500_000;

    /** A struct takes three levels of a schema's JSON, so this allows for structs 256 deep. */
    static final int MAX_NESTING = 800;

    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(MAX_ACTION_BYTES)
                    .maxNestingDepth(MAX_NESTING)
                    .build())
            .build();

    private final JsonParser parser;
    private int values;

    private LogJson(JsonParser parser) {
        this.parser = parser;
    }

    /** The value that starts at the parser's current token. */
    static @Nullable Object read(JsonParser parser) throws IOException {
        return new LogJson(parser).value();
    }

    /** Says what is wrong and where, without the parser's own message, which quotes the input. */
    static LogException refusal(IOException failure) {
        if (failure instanceof StreamConstraintsException) {
            return pastLimits();
        }
        return failure instanceof JsonProcessingException syntax && syntax.getLocation() != null
                ? new LogException("Line " + syntax.getLocation().getLineNr() + " is not valid JSON.")
                : new LogException("It is not valid JSON.");
    }

    static LogException pastLimits() {
        return new LogException("A JSON value is past the limits of " + (MAX_ACTION_BYTES >> 20) + " MiB, " + MAX_VALUES
                + " elements or " + MAX_NESTING + " levels of nesting.");
    }

    /** A string as it is; any other value as JSON, with a space after each colon and comma. */
    static String textOf(Object value) {
        if (value instanceof String text) {
            return text;
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text).setPrettyPrinter(new Spaced())) {
            write(out, value);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }

    private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
        if (value instanceof Map<?, ?> members) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                out.writeFieldName((String) member.getKey());
                write(out, member.getValue());
            }
            out.writeEndObject();
        } else if (value instanceof List<?> elements) {
            out.writeStartArray();
            for (Object element : elements) {
                write(out, element);
            }
            out.writeEndArray();
        } else {
            out.writeObject(value);
        }
    }

    private @Nullable Object value() throws IOException {
        if (++values > MAX_VALUES) {
            throw pastLimits();
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> members();
            case START_ARRAY -> elements();
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    private Map<String, Object> members() throws IOException {
        Map<String, Object> members = new LinkedHashMap<>();
        for (String name; (name = parser.nextFieldName()) != null; ) {
            parser.nextToken();
            members.put(name, value());
        }
        return members;
    }

    private List<@Nullable Object> elements() throws IOException {
        List<@Nullable Object> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            elements.add(value());
        }
        return elements;
    }

    private static final class Spaced extends MinimalPrettyPrinter {
        private static final long serialVersionUID = 1;

        @Override
        public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
            out.writeRaw(": ");
        }

        @Override
        public void writeObjectEntrySeparator(JsonGenerator out) throws IOException {
            out.writeRaw(", ");
        }

        @Override
        public void writeArrayValueSeparator(JsonGenerator out) throws IOException {
            out.writeRaw(", ");
        }
    }
}
