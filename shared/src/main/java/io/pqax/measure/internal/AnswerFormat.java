package io.pqax.measure.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import io.pqax.measure.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes an answer byte for byte as the reference does. It uses Jackson's generator and not its mapper, whose start-up
 * takes a short command from 0.23 s to 0.28 s.
 */
public final class AnswerFormat {
    private static final String INDENT = "  ";
    private static final DefaultIndenter INDENTER = new DefaultIndenter(INDENT, "\n");
    private static final Separators SEPARATORS = Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    /** A value in two footprints, and the difference if both are numbers. */
    public record ValueChange(
            @Nullable Object older,
            @Nullable Object newer,
            @Nullable Number delta) {}

    private final JsonGenerator json;

    /** For each depth, the text before, between and after the three values of a change. */
    private final Map<Integer, List<String>> frames = new HashMap<>();

    private AnswerFormat(JsonGenerator json) {
        this.json = json;
    }

    public static void write(JsonObject answer, Writer out) {
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            json.setPrettyPrinter(new DefaultPrettyPrinter(SEPARATORS)
                    .withObjectIndenter(INDENTER)
                    .withArrayIndenter(INDENTER));
            new AnswerFormat(json).write(answer);
            json.writeRaw('\n');
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void write(@Nullable Object value) throws IOException {
        if (value instanceof ValueChange change) {
            writeChange(change);
        } else if (value instanceof JsonObject object) {
            write(object.members());
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> member : map.entrySet()) {
                json.writeFieldName(member.getKey().toString());
                write(member.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof List<?> list) {
            writeArray(list.iterator());
        } else if (value instanceof Stream<?> stream) {
            writeArray(stream.iterator());
        } else if (value instanceof Double) {
            json.writeNumber(bare(value));
        } else {
            json.writeObject(value);
        }
    }

    private void writeArray(Iterator<?> elements) throws IOException {
        json.writeStartArray();
        while (elements.hasNext()) {
            write(elements.next());
        }
        json.writeEndArray();
    }

    /** A large comparison has 200,000 changes, nearly all of numbers, so their indentation is made once. */
    private void writeChange(ValueChange change) throws IOException {
        if (!isBare(change.older) || !isBare(change.newer)) {
            write(new JsonObject()
                    .put("older", change.older)
                    .put("newer", change.newer)
                    .put("delta", change.delta));
            return;
        }
        List<String> frame = frames.computeIfAbsent(json.getOutputContext().getNestingDepth(), AnswerFormat::frame);
        String older = bare(change.older);
        String newer = Objects.equals(change.older, change.newer) ? older : bare(change.newer);
        json.writeRawValue(frame.get(0));
        json.writeRaw(older);
        json.writeRaw(frame.get(1));
        json.writeRaw(newer);
        json.writeRaw(frame.get(2));
        json.writeRaw(bare(change.delta));
        json.writeRaw(frame.get(3));
    }

    private static List<String> frame(int depth) {
        String line = "\n" + INDENT.repeat(depth);
        String member = line + INDENT;
        return List.of(
                "{" + member + "\"older\": ", "," + member + "\"newer\": ", "," + member + "\"delta\": ", line + "}");
    }

    private static boolean isBare(@Nullable Object value) {
        return value == null || value instanceof Number || value instanceof Boolean;
    }

    private static String bare(@Nullable Object value) {
        if (value instanceof Double number) {
            return Double.isFinite(number) ? Figures.exact(number) : "null";
        }
        return String.valueOf(value);
    }
}
