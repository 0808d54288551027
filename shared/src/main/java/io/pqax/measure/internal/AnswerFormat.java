package io.pqax.measure.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.pqax.internal.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Jackson, set up to write an answer byte for byte as the reference does. */
public final class AnswerFormat {
    private static final String INDENT = "  ";
    private static final Separators SEPARATORS = Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    private static final ObjectWriter WRITER = JsonMapper.builder()
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .addModule(new SimpleModule()
                    .addSerializer(Double.class, new ExactNumber())
                    .addSerializer(Stream.class, new StreamAsArray())
                    .addSerializer(ParallelArray.class, new ParallelArrayWriter()))
            .build()
            .writer();

    /** Elements are made and written on two threads, this many at a time. */
    private static final int PARALLEL_BATCH = 64;

    /** An array whose elements are each much work to write. */
    public record ParallelArray(int size, IntFunction<Object> element) {}

    private AnswerFormat() {}

    public static void write(Object answer, Writer out) {
        try {
            atDepth(0).writeValue(out, answer);
            out.write('\n');
            out.flush();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static ObjectWriter atDepth(int depth) {
        DefaultIndenter indenter = new DefaultIndenter(INDENT, "\n" + INDENT.repeat(depth));
        return WRITER.with(new DefaultPrettyPrinter(SEPARATORS)
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter));
    }

    private static final class ParallelArrayWriter extends JsonSerializer<ParallelArray> {
        @Override
        public void serialize(ParallelArray array, JsonGenerator json, SerializerProvider values) throws IOException {
            json.writeStartArray();
            ObjectWriter nested = atDepth(json.getOutputContext().getNestingDepth());
            Workers workers = new Workers(2);
            for (int first = 0; first < array.size(); first += PARALLEL_BATCH) {
                List<Integer> batch = IntStream.range(first, Math.min(array.size(), first + PARALLEL_BATCH))
                        .boxed()
                        .toList();
                for (String text :
                        workers.map(batch, index -> text(nested, array.element().apply(index)))) {
                    json.writeRawValue(text);
                }
            }
            json.writeEndArray();
        }

        private static String text(ObjectWriter writer, Object element) {
            try {
                return writer.writeValueAsString(element);
            } catch (JsonProcessingException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    private static final class ExactNumber extends JsonSerializer<Double> {
        @Override
        public void serialize(Double number, JsonGenerator json, SerializerProvider values) throws IOException {
            json.writeNumber(Double.isFinite(number) ? Figures.exact(number) : "null");
        }
    }

    private static final class StreamAsArray extends JsonSerializer<Object> {
        @Override
        public void serialize(Object stream, JsonGenerator json, SerializerProvider values) throws IOException {
            values.defaultSerializeValue(((Stream<?>) stream).iterator(), json);
        }
    }
}
