package io.pqax.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pqax.advice.AdviceSettings;
import io.pqax.format.CollectionInfo;
import io.pqax.format.Depth;
import io.pqax.format.FootprintWriter;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.TableFields;
import io.pqax.report.internal.Histogram;
import io.pqax.report.internal.PageObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

        assertThat(data.get("nights").findValues("reclaimable"))
                .extracting(JsonNode::asLong)
                .containsExactly(4 * GIB, 0L, GIB);
        assertThat(data.at("/changes/0/bytes").asLong()).isEqualTo(GIB);
        assertThat(data.at("/findings/0/since").asInt()).isEqualTo(2);
        assertThat(data.get("resolved")).isEmpty();
    }

    @Test
    void findingThatClearsAfterAnUnreadNightIsResolved() throws IOException {
        JsonNode data = data(night(1, 4 * GIB), night(2, null), night(3, 0L));

        assertThat(data.get("resolved")).hasSize(1);
        assertThat(data.at("/resolved/0/totalThen").asLong()).isEqualTo(14 * GIB);
        assertThat(data.at("/resolved/0/totalNow").asLong()).isEqualTo(10 * GIB);
        assertThat(data.at("/tables/0/history/1").isNull()).isTrue();
    }

    @Test
    void findingStaysOpenAcrossAnUnreadNight() throws IOException {
        assertThat(data(night(1, GIB), night(2, null), night(3, GIB)).at("/findings/0/since"))
                .hasToString("0");
    }

    @Test
    void unreadTableWithOnlyALogHasNoTotalAndNoChange() throws IOException {
        JsonNode data = data(night(1, GIB), night(2, null));

        assertThat(data.at("/nights/1").has("total")).isFalse();
        assertThat(data.at("/nights/1/unread").asInt()).isEqualTo(1);
        assertThat(data.at("/changes/0").has("bytes")).isFalse();
        assertThat(data.get("resolved")).isEmpty();
    }

    @Test
    void valueOnABoundCountsInTheBucketAbove() throws IOException {
        Histogram histogram = new Histogram(10, 100);
        List.of(-1L, 9L, 10L, 99L, 100L).forEach(histogram::add);

        assertThat(JSON.readTree(histogram.item().toJson()).get("counts")).hasToString("[1,2,1]");
    }

    @Property(seed = "1", tries = 200)
    void anyNameReadsBackFromJsonThatHasNoAngleBracket(
            @ForAll @Chars({'<', '/', '!', '-', 's', 'u', '\\', '"', '\n', '\0', '`'}) String name) throws IOException {
        String json = new PageObject().put("name", name).toJson();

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

    private JsonNode data(Path... footprints) throws IOException {
        Path page = folder.resolve("new").resolve("report.html");
        Report.of(List.of(footprints), AdviceSettings.DEFAULT).write(page);
        String opening = "type=\"application/json\">";
        String html = Files.readString(page);
        int start = html.indexOf(opening) + opening.length();
        return JSON.readTree(html.substring(start, html.indexOf("</script>", start)));
    }
}
