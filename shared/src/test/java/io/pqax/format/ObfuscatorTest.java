package io.pqax.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.PhysicalColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.internal.obfuscate.Pseudonyms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObfuscatorTest {
    private static final String KEY = "0123456789abcdef";
    private static final Pseudonyms PSEUDONYMS = new Pseudonyms(KEY.getBytes(UTF_8));

    @TempDir
    Path folder;

    /** A new text field fails this test until it is marked as a name or as our own words, or listed here as harmless. */
    @Test
    void onlyTheWordsOfFormatsAndProgramsSurvive() throws IOException {
        Path out = obfuscate(Footprints.write(folder.resolve("in"), Footprints.filled(place -> "MARK." + place)), KEY);

        Matcher marks = Pattern.compile("MARK\\.([\\w.]+)")
                .matcher(Footprints.unzip(out).toString());
        List<String> keywords = PqaxTables.TABLES.stream()
                .flatMap(table -> table.fields().stream()
                        .filter(field -> field.is(Field.Trait.KEYWORD))
                        .map(field -> table + "." + field.name()))
                .toList();
        List<String> survivors =
                marks.results().map(mark -> mark.group(1)).distinct().toList();
        assertThat(survivors).containsAll(keywords);
        assertThat(survivors).filteredOn(field -> !keywords.contains(field)).containsExactlyInAnyOrder("""
                sources.kind tables.format tables.snapshotId tables.detailDepth tables.columnTotalsSource
                tables.delta.readerFeatures tables.delta.writerFeatures
                columns.codecs columns.encodings columns.distinctCountSource partitionFields.transform
                sortFields.transform sortFields.direction sortFields.nullOrder physicalColumns.physicalType
                physicalColumns.repetition writers.createdBy writers.vOrderLevel operations.name issues.code
                files.format files.clusteringProvider columnChunks.codec columnChunks.encodings deleteFiles.kind
                deleteFiles.format commits.commitId commits.parentId commits.operation commits.engine""".split(
                        "\\s+"));
        assertThat(Footprints.codes(out)).isEmpty();
    }

    @Test
    void whatAProducerAddedIsLeftOut() throws IOException {
        Map<String, String> entries =
                Footprints.typed("manifest.json", "'level':2}", "'level':2,'x_a':'MARK'},'x_b':'MARK'");
        entries.put(
                "summary.json",
                entries.get("summary.json")
                        .replace("'fileCount'", "'x_c':['MARK'],'delta':[{'x_d':'MARK'}],'fileCount'"));
        entries.put("x_MARK", "MARK");

        assertThat(Footprints.unzip(obfuscate(Footprints.zip(folder.resolve("in"), entries), KEY))
                        .toString())
                .doesNotContain("MARK", "x_");
    }

    @Test
    void theSameKeyGivesTheSameBytesAndAnotherKeyOtherNames() throws IOException {
        Path in = Footprints.zip(folder.resolve("in"), Footprints.typed());
        Path first = obfuscate(in, KEY);

        assertThat(first).hasSameBinaryContentAs(obfuscate(in, KEY));
        try (FootprintReader one = FootprintReader.open(first);
                FootprintReader other = FootprintReader.open(obfuscate(in, KEY + "x"))) {
            String column = one.rows(ColumnFields.SCHEMA).get(0, ColumnFields.NAME);
            assertThat(one.rows(PhysicalColumnFields.SCHEMA).get(0, PhysicalColumnFields.PATH))
                    .containsExactly(column);
            assertThat(other.rows(ColumnFields.SCHEMA).get(0, ColumnFields.NAME))
                    .isNotEqualTo(column);
            assertThat(other.manifest().obfuscatorDictionaryId())
                    .isNotNull()
                    .isNotEqualTo(one.manifest().obfuscatorDictionaryId());
        }
    }

    @Test
    void settingsAndCountsStayWhileOtherPropertiesAndMetricsGo() throws IOException {
        RowSet rows = Footprints.filled(place -> "x");
        rows.rows(TableFields.SCHEMA)
                .set(
                        0,
                        TableFields.PROPERTIES,
                        Map.of(
                                "delta.deletedFileRetentionDuration",
                                "interval 7 days",
                                "delta.appendOnly",
                                "MARK",
                                "delta.constraints.c",
                                "a > 1",
                                "owner",
                                "42"));
        rows.rows(CommitFields.SCHEMA)
                .set(
                        0,
                        CommitFields.METRICS,
                        Map.of("numAddedFiles", "2", "added-data-files", "3", "numMARK", "1", "numFiles", "MARK"));

        try (FootprintReader reader =
                FootprintReader.open(obfuscate(Footprints.write(folder.resolve("in"), rows), KEY))) {
            assertThat(reader.rows(TableFields.SCHEMA).get(0, TableFields.PROPERTIES))
                    .isEqualTo(Map.of(
                            "delta.deletedFileRetentionDuration",
                            "interval 7 days",
                            "delta.appendOnly",
                            PSEUDONYMS.name("MARK"),
                            PSEUDONYMS.name("owner"),
                            PSEUDONYMS.name("42")));
            assertThat(reader.rows(CommitFields.SCHEMA).get(0, CommitFields.METRICS))
                    .containsOnlyKeys("numAddedFiles", "added-data-files");
            assertThat(reader.manifest().collection().includesDataValues()).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            decimal(18, 2)                                  | decimal(18, 2)
            TIMESTAMP(MICROS, UTC)                          | TIMESTAMP(MICROS, UTC)
            struct<date:date,long_name:array<decimal(9,2)>> | struct<N:date,N:array<decimal(9,2)>>
            map<string,struct<a b$1:timestamp_ntz>>         | map<string,struct<N:timestamp_ntz>>
            struct<pay,2026:a<b:int>                        | struct<N,N:N<N:int>
            com.example.Money                               | N
            """)
    void aTypeKeepsItsShapeAndLosesItsNames(String type, String shape) {
        assertThat(shapeOf(PSEUDONYMS.type(type))).isEqualTo(shape);
    }

    @ParameterizedTest
    @CsvSource({
        "abfss://sales@host/Tables/t, abfss://N/N/N",
        "day=#12/city=Oslo/#3/part-1.snappy.parquet, N=#12/N=N/#3/N.parquet",
        "C:\\lake\\t, N",
        "/a/b.secret, /N/N"
    })
    void aPathKeepsItsDepthAndMasks(String path, String shape) {
        assertThat(shapeOf(PSEUDONYMS.path(path))).isEqualTo(shape);
    }

    private static String shapeOf(String obfuscated) {
        return obfuscated.replaceAll("n[0-9a-f]{16}", "N");
    }

    private Path obfuscate(Path in, String key) throws IOException {
        Path out = Files.createTempFile(folder, "out", ".pqax");
        try (FootprintReader reader = FootprintReader.open(in)) {
            new Obfuscator(key, "1").obfuscate(reader, out);
        }
        return out;
    }
}
