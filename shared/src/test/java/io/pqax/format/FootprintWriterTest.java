package io.pqax.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.format.fields.ChunkFields;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.Distribution;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.internal.container.ZipSpool;
import io.pqax.format.internal.json.JsonNumber;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FootprintWriterTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"50000, 1, ''", "50001, 1, ''", "50001, 7, 'table.reference totals.fileCount'"})
    void finishingSaysWhatCheckingTheFileSays(int fileCount, long lastOwner, String codes) {
        RowSet summary = new RowSet();
        summary.add(TableFields.SCHEMA)
                .set(TableFields.NAME, "t")
                .set(TableFields.FORMAT, "Delta")
                .set(TableFields.DETAIL_DEPTH, "Files")
                .set(TableFields.FILE_COUNT, fileCount);
        for (int file = 1; file <= fileCount; file++) {
            summary.add(FileFields.SCHEMA).set(FileFields.TABLE, file == fileCount ? lastOwner : 1);
        }
        Path out = folder.resolve("checked.pqax");

        try (FootprintWriter writer = new FootprintWriter(out)) {
            Validation validation = writer.finish(Footprints.COLLECTION, summary);

            assertThat(validation).isEqualTo(Validator.check(out));
            assertThat(validation.issues().stream().map(Violation::code).collect(Collectors.joining(" ")))
                    .isEqualTo(codes);
        }
    }

    @Test
    void everyFieldOfEveryTableIsReadBackAndValid() {
        RowSet rows = Footprints.filled(place -> place + " \"\\\n\u0001é😀");
        Path file = Footprints.write(folder.resolve("f"), rows);

        assertThat(Validator.check(file).issues()).isEmpty();
        try (FootprintReader reader = FootprintReader.open(file)) {
            assertThat(reader.manifest().collection()).isEqualTo(Footprints.COLLECTION);
            for (TableSchema table : PqaxTables.TABLES) {
                Rows read = reader.rows(table);
                for (Field<?> field : table.fields()) {
                    assertThat(read.get(0, field))
                            .as(field.name())
                            .isEqualTo(rows.rows(table).get(0, field));
                }
            }
        }
    }

    @Test
    void manyRowsAreCutIntoNumberedPartsWhoseBytesDoNotDependOnTheBatches() throws IOException {
        Rows files = new Rows(FileFields.SCHEMA);
        Random random = new Random(1);
        for (int i = 0; i <= 2 * FootprintWriter.ROWS_PER_PART; i++) {
            files.add().set(FileFields.FILE_SIZE, random.nextLong() >> (11 + random.nextInt(53)));
        }
        Path whole = writeInBatches("whole", files, files.size());

        assertThat(whole).hasSameBinaryContentAs(writeInBatches("batches", files, 777));
        Map<String, String> entries = Footprints.unzip(whole);
        assertThat(entries.keySet())
                .containsExactly("manifest.json", "summary.json", "files.1.json", "files.2.json", "files.3.json");
        JsonNode sizes =
                Footprints.JACKSON.readTree(entries.get("files.1.json")).at("/files/fileSize");
        long[] expected = files.stream()
                .mapToLong(file -> file.getLong(FileFields.FILE_SIZE))
                .toArray();
        assertThat(sizes.valueStream().mapToLong(JsonNode::asLong).toArray())
                .isEqualTo(Arrays.copyOf(expected, FootprintWriter.ROWS_PER_PART));
        try (FootprintReader reader = FootprintReader.open(whole)) {
            assertThat(reader.rows(FileFields.SCHEMA).stream()
                            .mapToLong(file -> file.getLong(FileFields.FILE_SIZE))
                            .toArray())
                    .isEqualTo(expected);
        }
    }

    @Test
    void aLaterPartKeepsNothingOfAnEarlierOne() throws IOException {
        Rows early = new Rows(FileFields.SCHEMA);
        IntStream.range(0, FootprintWriter.ROWS_PER_PART)
                .forEach(row -> early.add()
                        .set(FileFields.FILE_SIZE, 7)
                        .set(FileFields.PATH, "x".repeat(row == 0 ? 70_000 : 1)));
        Rows late = new Rows(FileFields.SCHEMA);
        IntStream.range(0, 3 * FootprintWriter.ROWS_PER_PART).forEach(row -> late.add());
        Path file = folder.resolve("parts.pqax");
        try (FootprintWriter writer = new FootprintWriter(file)) {
            writer.append(early);
            writer.append(late);
            writer.finish(Footprints.COLLECTION, new RowSet());
        }

        Map<String, String> entries = Footprints.unzip(file);
        JsonNode first = Footprints.JACKSON.readTree(entries.get("files.1.json"));
        assertThat(first.at("/files/path/0").asText()).hasSize(70_000);
        assertThat(Footprints.JACKSON
                        .readTree(entries.get("files.4.json"))
                        .get("files")
                        .fieldNames())
                .toIterable()
                .containsExactly("id");
    }

    @Test
    void valuesThatTheFormatCannotHoldBecomeUnknownAndNullFieldsAreLeftOut() throws IOException {
        RowSet rows = new RowSet();
        rows.add(TableFields.SCHEMA)
                .set(TableFields.NAME, "a\uD800")
                .set(TableFields.CREATED_AT, 1_700_000_000_000_000L)
                .set(TableFields.ROW_COUNT, 1L << 53)
                .set(TableFields.FORMAT, "x")
                .set(TableFields.FORMAT, null);

        assertThat(Footprints.unzip(Footprints.write(folder.resolve("f"), rows)).get("summary.json"))
                .isEqualTo("{\"tables\":{\"id\":[1],\"name\":[\"a\uFFFD\"],\"createdAt\":[null],\"rowCount\":[null]}}");
    }

    @Test
    void totalsPastTheRangeAreUnknownAndTheFootprintStaysValid() {
        long term = JsonNumber.MAX_INTEGER;
        RowSet rows = Footprints.filled(place -> "x");
        Rows chunks = rows.rows(ChunkFields.SCHEMA);
        chunks.set(0, ChunkFields.COMPRESSED_SIZE, term);
        chunks.append(chunks, 0, 1);
        rows.rows(ColumnFields.SCHEMA).set(0, ColumnFields.COMPRESSED_SIZE, 2 * term);
        rows.rows(TableFields.SCHEMA)
                .row(0)
                .set(TableFields.COMPRESSED_SIZE, 2 * term)
                .set(TableFields.ROW_GROUP_ROW_COUNTS, Distribution.of(new long[] {term, term}));
        Path file = Footprints.write(folder.resolve("f"), rows);

        assertThat(Validator.check(file).issues()).isEmpty();
        try (FootprintReader reader = FootprintReader.open(file)) {
            Row table = reader.rows(TableFields.SCHEMA).row(0);
            assertThat(table.get(TableFields.COMPRESSED_SIZE)).isNull();
            assertThat(table.get(TableFields.ROW_GROUP_ROW_COUNTS))
                    .containsEntry("maximum", term)
                    .doesNotContainKey("sum");
        }
    }

    @Test
    void theBytesDoNotDependOnTheTimeZone() {
        Path here = Footprints.write(folder.resolve("here"), new RowSet());
        TimeZone original = TimeZone.getDefault();
        try {
            for (String zone : new String[] {"America/Los_Angeles", "Asia/Kathmandu", "Pacific/Kiritimati"}) {
                TimeZone.setDefault(TimeZone.getTimeZone(zone));
                assertThat(Footprints.write(folder.resolve("there"), new RowSet()))
                        .as(zone)
                        .hasSameBinaryContentAs(here);
            }
        } finally {
            TimeZone.setDefault(original);
        }
    }

    @Test
    void anUnfinishedWriterLeavesTheEarlierFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("f"), "earlier");
        Rows files = new Rows(FileFields.SCHEMA);
        files.grow(FootprintWriter.ROWS_PER_PART);
        try (FootprintWriter writer = new FootprintWriter(file)) {
            writer.append(files);
        }

        assertThat(folder.toFile().list()).containsExactly("f");
        assertThat(file).hasContent("earlier");
    }

    @Test
    void aFolderAsOutputIsRefusedAtOnce() {
        assertThatThrownBy(() -> new FootprintWriter(folder)).hasMessageContaining("it is a folder");
    }

    @Test
    void moreEntriesThanAZipHoldsAreRefused() throws IOException {
        try (ZipSpool spool = new ZipSpool(folder.resolve("f"))) {
            ZipSpool.Spooled content = spool.add(out -> out.write(0));
            Map<String, ZipSpool.Spooled> entries =
                    IntStream.range(0, 65_535).boxed().collect(Collectors.toMap(String::valueOf, i -> content));

            assertThatThrownBy(() -> spool.finish(new Manifest(Map.of()), entries))
                    .hasMessageContaining("65,535 entries");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aRewriteChangesValuesAndKeepsWhatAProducerAdded() throws IOException {
        Map<String, String> entries = Footprints.typed("manifest.json", "'parts':[", "'x_by':[1.50],'parts':[");
        entries.put("manifest.json", entries.get("manifest.json").replace("'tables':1,", "'tables':1,'x_notes':1,"));
        entries.put(
                "summary.json",
                entries.get("summary.json").replace("{'tables':", "{'x_notes':{'text':[{'a':null}]},'tables':"));
        entries.put("files.json", entries.get("files.json").replace("'table'", "'x_heat':[1e400,null],'table'"));
        entries.put("x_readme", "not JSON");
        Path out = folder.resolve("out");

        try (FootprintReader reader = FootprintReader.open(Footprints.zip(folder.resolve("in"), entries))) {
            assertThat(reader.producerTables()).containsExactly("x_notes");
            Rewriter.rewrite(reader, out, rows -> {
                if (rows.schema() == TableFields.SCHEMA) {
                    rows.set(0, TableFields.NAME, "renamed");
                }
            });
        }

        Map<String, String> written = Footprints.unzip(out);
        assertThat(written.get("manifest.json")).contains("\"x_by\":[1.50]");
        assertThat(written.get("summary.json")).contains("\"x_notes\":{\"text\":[{\"a\":null}]}", "renamed");
        assertThat(written.get("files.json")).contains("\"x_heat\":[1e400,null]");
        assertThat(written).containsEntry("x_readme", "not JSON");
        assertThat(Footprints.codes(out)).isEmpty();
    }

    private Path writeInBatches(String name, Rows rows, int batchSize) {
        try (FootprintWriter writer = new FootprintWriter(folder.resolve(name))) {
            for (int from = 0; from < rows.size(); from += batchSize) {
                Rows batch = new Rows(rows.schema());
                batch.append(rows, from, Math.min(batchSize, rows.size() - from));
                writer.append(batch);
            }
            writer.finish(Footprints.COLLECTION, new RowSet());
        }
        return folder.resolve(name);
    }
}
