package io.pqax.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pqax.advice.AdviceSettings;
import io.pqax.estate.Estate;
import io.pqax.estate.EstateSource;
import io.pqax.estate.NightSummary;
import io.pqax.estate.TestNight;
import io.pqax.format.CollectionInfo;
import io.pqax.format.Depth;
import io.pqax.format.FootprintReader;
import io.pqax.format.FootprintWriter;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.TableFields;
import io.pqax.report.internal.Histogram;
import io.pqax.report.internal.HtmlPage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final long GIB = 1L << 30;
    private static final long DAY = 86_400_000;
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    @SuppressWarnings("NullAway.Init")
    Path folder;

    @Test
    void footprintsInAnyOrderAndACopyGiveEachNightOnceOldestFirst() throws IOException {
        Path newest = night(3, GIB);
        JsonNode data = data(newest, night(1, 4 * GIB), Files.copy(newest, folder.resolve("copy")), night(2, 0L));

        assertThat(data.get("nights")).extracting(JsonNode::asLong).containsExactly(DAY, 2 * DAY, 3 * DAY);
        assertThat(first(data, "shares", "trends").get("reclaimable"))
                .extracting(JsonNode::asLong)
                .containsExactly(4 * GIB, -4 * GIB, GIB);
        assertThat(first(data, "holdings", "change").asLong()).isEqualTo(GIB);
        assertThat(first(data, "findings", "since").asLong()).isEqualTo(3 * DAY);
    }

    @Test
    void findingThatClearsAfterAnUnreadNightIsResolved() throws IOException {
        JsonNode data = data(night(1, 4 * GIB), night(2, null), night(3, 0L));

        assertThat(data.at("/resolved/rows")).hasSize(1);
        assertThat(first(data, "resolved", "gain").asLong()).isEqualTo(4 * GIB);
        assertThat(first(data, "resolved", "measured").asLong()).isEqualTo(4 * GIB);
        assertThat(first(data, "holdings", "history").toString()).isEqualTo("[" + 14 * GIB + ",null," + -4 * GIB + "]");
    }

    @Test
    void findingStaysOpenAcrossAnUnreadNight() throws IOException {
        JsonNode data = data(night(1, GIB), night(2, null), night(3, GIB));

        assertThat(first(data, "findings", "since").asLong()).isEqualTo(DAY);
    }

    @Test
    void unreadTableWithOnlyALogIsALowerBoundWithNoChange() throws IOException {
        JsonNode data = data(night(1, GIB), night(2, null));

        assertThat(first(data, "holdings", "isAtLeast").asBoolean()).isTrue();
        assertThat(first(data, "holdings", "unread").asText()).isEqualTo("It could not be read.");
        assertThat(first(data, "holdings", "change").isNull()).isTrue();
        assertThat(data.at("/resolved/rows")).isEmpty();
    }

    @Test
    void footprintsOfTwoSourcesAreAnEstateAndNotTwoNights() throws IOException {
        JsonNode data = data(
                TestNight.of("One", 1).with("A", "t", GIB, 0).write(folder.resolve("1.pqax")),
                TestNight.of("Two", 1.1).with("A", "t", 5 * GIB, 0).write(folder.resolve("2.pqax")),
                TestNight.of("One", 2).with("Other", "u", 3 * GIB, 0).write(folder.resolve("3.pqax")));

        assertThat(data.has("footprint")).isFalse();
        assertThat(data.at("/workspaces/rows"))
                .extracting(row -> row.get(1).asText())
                .containsExactly("One", "Two");
        assertThat(data.get("nights")).hasSize(2);
        assertThat(first(data, "gone", "change").asLong()).isEqualTo(-GIB);
    }

    @Test
    void storedSummariesGiveTheSamePageWithoutOpeningTheirFootprints() throws IOException {
        Path[] files = new Path[6];
        for (int day = 0; day < files.length; day++) {
            files[day] = TestNight.of("W", day + 1)
                    .with("A", "t", GIB * day, day % 2 * GIB)
                    .write(folder.resolve(day + ".pqax"));
        }
        JsonNode rebuilt = data(files);

        NightSummary summary = null;
        for (int day = 0; day < files.length - 1; day++) {
            try (FootprintReader footprint = FootprintReader.open(files[day]);
                    OutputStream out = Files.newOutputStream(folder.resolve(NightSummary.fileNameFor(day + ".pqax")))) {
                summary = NightSummary.after(summary, footprint, AdviceSettings.DEFAULT);
                summary.write(out);
            }
            // Opening this one would show in the trend.
            TestNight.of("W", day + 1).with("A", "t", 999 * GIB, 0).write(files[day]);
        }

        assertThat(data(files)).isEqualTo(rebuilt);
    }

    @Test
    void estatePageAddsUpTheSmallestHoldingsBeyondItsLimit() throws IOException {
        TestNight night = TestNight.of("W", 1);
        for (int table = 1; table <= 60_010; table++) {
            night.withFolder("A", "Files/f" + table, table);
        }
        Path page = folder.resolve("estate.html");

        EstatePage.of(Estate.of(List.of(EstateSource.of("w", night.after(null)))))
                .write(page);

        JsonNode rows = dataOf(page).at("/holdings/rows");
        assertThat(rows.size()).isEqualTo(60_001);
        assertThat(rows)
                .filteredOn(row -> row.get(1).asText().equals("(10 smaller tables and folders)"))
                .extracting(row -> row.get(2).toString())
                .containsExactly("[0,0,0,0,0,55]");
    }

    @Test
    void valueOnABoundCountsInTheBucketAbove() {
        Histogram histogram = new Histogram(10, 100);
        List.of(-1L, 9L, 10L, 99L, 100L).forEach(histogram::add);

        assertThat(JSON.valueToTree(histogram).get("counts")).hasToString("[1,2,1]");
    }

    @Property(seed = "1", tries = 200)
    void anyNameReadsBackFromJsonThatHasNoAngleBracket(
            @ForAll @Chars({'<', '/', '!', '-', 's', 'u', '\\', '"', '\n', '\0', '`'}) String name) throws IOException {
        String json = HtmlPage.DATA_WRITER.writeValueAsString(Map.of("name", name));

        assertThat(json).doesNotContain("<");
        assertThat(JSON.readTree(json).get("name").asText()).isEqualTo(name);
    }

    /** One table of 10 GiB with so many dead bytes; without them, one that could not be read. */
    private Path night(int day, @Nullable Long dead) {
        RowSet summary = new RowSet();
        Row table = summary.add(TableFields.SCHEMA)
                .set(TableFields.NAME, "orders")
                .set(TableFields.FORMAT, "Delta")
                .set(TableFields.DETAIL_DEPTH, Depth.SUMMARY.label())
                .set(TableFields.METADATA_SIZE, dead == null ? 500 : 0);
        if (dead != null) {
            table.set(TableFields.FILE_COUNT, 10)
                    .set(TableFields.FILE_SIZE, 10 * GIB)
                    .set(TableFields.RETENTION_CUTOFF, 0)
                    .set(TableFields.UNREFERENCED_FILE_SIZE, dead)
                    .set(TableFields.RECLAIMABLE_SIZE, dead);
        }
        Path file = folder.resolve(day + ".pqax");
        try (FootprintWriter writer = new FootprintWriter(file)) {
            writer.finish(
                    new CollectionInfo(null, null, null, null, day * DAY, day * DAY, 2L, false, false, null, null),
                    summary);
        }
        return file;
    }

    /** A field of the first row of one of the page's lists. */
    private static JsonNode first(JsonNode data, String list, String field) {
        List<?> fields = JSON.convertValue(data.get(list).get("fields"), List.class);
        return data.get(list).at("/rows/0/" + fields.indexOf(field));
    }

    private JsonNode data(Path... footprints) throws IOException {
        Path page = folder.resolve("new").resolve("report.html");
        Report.of(List.of(footprints), AdviceSettings.DEFAULT).write(page);
        return dataOf(page);
    }

    private static JsonNode dataOf(Path page) throws IOException {
        String opening = "type=\"application/json\">";
        String html = Files.readString(page);
        int start = html.indexOf(opening) + opening.length();
        return JSON.readTree(html.substring(start, html.indexOf("</script>", start)));
    }
}
