package io.pqax.format.internal.json;

import static io.pqax.format.Unknown.UNKNOWN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.DeserializationFeature;
import io.pqax.format.FootprintException;
import io.pqax.format.Footprints;
import io.pqax.format.internal.Timestamps;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    @Property(seed = "1", tries = 200)
    void textAgreesWithJacksonInBothDirections(@ForAll @Size(max = 5) Map<String, @Size(max = 4) List<String>> value)
            throws IOException {
        assertThat(parse(Footprints.JACKSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(value)))
                .isEqualTo(value);
        assertThat(Footprints.JACKSON.readValue(JsonValues.toJson(value), Object.class))
                .isEqualTo(value);
    }

    @Test
    void cellsThatRepeatOrBeginAlikeSurviveTheEndsOfBuffers() throws IOException {
        List<Object> choices = List.of(
                "",
                "a",
                "ab",
                "a\"",
                "é".repeat(300),
                "\\".repeat(2100),
                Map.of("]", List.of("}")),
                List.of(),
                List.of("a"),
                List.of("a", "b"),
                List.of(List.of()),
                1L,
                12L,
                true,
                "c",
                "d",
                "e");
        List<Object> cells = new Random(3)
                .ints(8_000, 0, choices.size())
                .mapToObj(choices::get)
                .toList();
        List<Object> read = new ArrayList<>();
        new JsonReader(new ByteArrayInputStream(Footprints.JACKSON.writeValueAsBytes(cells))).read(json -> {
            while (json.nextElement(read.size())) {
                read.add(json.cell());
            }
            return read;
        });
        assertThat(read).isEqualTo(cells);
    }

    @Property(seed = "1", tries = 3000)
    void aDamagedPartIsRefusedExactlyWhenJacksonRefusesIt(@ForAll long seed) throws IOException {
        StringBuilder text = new StringBuilder("""
                {"files":{"id":[1,10,0,10,null,-3,1.0],"path":["a","a","a\\"]",null],"x":[[],{"b":[true]}]},"y":2}""");
        Random random = new Random(seed);
        String symbols = "{}[],:\"\\ \t01-.en";
        for (int edits = random.nextInt(3); edits >= 0; edits--) {
            int at = random.nextInt(text.length());
            String symbol = random.nextBoolean() ? "" : "" + symbols.charAt(random.nextInt(symbols.length()));
            text.replace(at, at + random.nextInt(2), symbol);
        }
        byte[] bytes = text.toString().getBytes(ISO_8859_1);

        Throwable jacksons = catchThrowable(() -> Footprints.JACKSON
                .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(text.toString()));
        Throwable ours = catchThrowable(() -> new JsonReader(new ByteArrayInputStream(bytes))
                .read(json -> PartParser.parse("files.json", json, PartParser.Keep.KNOWN)));

        assertThat(ours instanceof FootprintException).as(text.toString()).isEqualTo(jacksons != null);
        assertThat(ours == null).as(text.toString()).isEqualTo(jacksons == null);
    }

    /** Each character stands for one byte. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[1,]",
                "[,1]",
                "[1 2]",
                "{\"a\":1,}",
                "{a:1}",
                "{\"a\"}",
                "01",
                "-",
                "1.",
                ".5",
                "1e",
                "+1",
                "tru",
                "nulll",
                "\"a",
                "\"\t\"",
                "\"\\x0041\"",
                "\"\\u12\"",
                "\"\u00C0\u0080\"",
                "\"\u00ED\u00A0\u0080\"",
                "\"\u00C3\"",
                "{} {}",
                "\u00FF\u00FE{\0}\0"
            })
    void whatIsNotStrictJsonInUtf8IsRefused(String text) {
        assertThatThrownBy(() -> parse(text.getBytes(ISO_8859_1)))
                .isInstanceOf(FootprintException.class)
                .hasMessageContaining("at byte");
    }

    @Property(seed = "1", tries = 300)
    void aTimestampIsTheInstantThatTheJdkReads(
            @ForAll @LongRange(min = -62_135_596_800_000L, max = 253_402_300_799_999L) long millis) {
        String text = Timestamps.format(millis);

        assertThat(Instant.parse(text).toEpochMilli()).isEqualTo(millis);
        assertThat(text).matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z");
        assertThat(Timestamps.parse(text)).isEqualTo(millis);
    }

    @Test
    void anImpossibleDateIsUnknownAndAnOffsetIsApplied() {
        assertThat(Timestamps.parse("2026-02-30T00:00:00.000Z")).isEqualTo(UNKNOWN);
        assertThat(Timestamps.parse("1970-01-01T02:00:01+02:00")).isEqualTo(1000);
    }

    private static Object parse(byte[] bytes) throws IOException {
        return new JsonReader(new ByteArrayInputStream(bytes)).read(JsonReader::value);
    }
}
