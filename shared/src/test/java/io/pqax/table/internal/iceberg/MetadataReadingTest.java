package io.pqax.table.internal.iceberg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Traffic;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.MapCache;
import io.pqax.table.internal.Snapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetadataReadingTest {
    private static final String MARKER = "private-marker";

    @TempDir
    Path root;

    private WrittenTable written;
    private Path newest;

    @BeforeEach
    void writeTwoSnapshots() {
        written = new WrittenTable(root.resolve("table"), 3, WrittenTable.BY_REGION);
        written.append("region=north/a.parquet", 100);
        written.append("region=south/b.parquet", 200);
        newest = written.folder.resolve("metadata/v3.metadata.json");
    }

    @ParameterizedTest
    @CsvSource({
        "v3.metadata.json, 3, false",
        "v3.metadata.json, 1, false",
        "v10.metadata.json, '\uFEFF10 \r\n', false",
        "v3.metadata.json, 9, true",
        "v3.metadata.json, , true",
        "00003-ab.metadata.json, 00003-ab, false",
        "00003-ab.metadata.json, 00003-ab.metadata.json, false",
        "00003-ab.metadata.json, 2, true",
        "00002-ab.metadata.json, 00002-ab, false",
        "final.metadata.json, final, false"
    })
    void newestMetadataIsReadAndGuessedUnlessTheHintConfirmsIt(String name, String hint, boolean isGuessed)
            throws IOException {
        Files.move(newest, newest.resolveSibling(name));
        Files.delete(written.folder.resolve(MetadataFiles.HINT));
        if (hint != null) {
            written.put(MetadataFiles.HINT, hint.getBytes(UTF_8));
        }

        Snapshot snapshot = written.read();

        assertThat(snapshot.files()).hasSize(2);
        assertThat(snapshot.table().get(TableFields.IS_METADATA_GUESSED)).isEqualTo(isGuessed);
    }

    @ParameterizedTest
    @CsvSource({"v3.gz.metadata.json", "v3.metadata.json.gz"})
    void compressedMetadataIsRead(String name) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(newest.resolveSibling(name)))) {
            Files.copy(newest, out);
        }
        Files.delete(newest);

        assertThat(written.read().files()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"total-$1", "unknown-$1"})
    void summaryTotalsThatAreZeroOrAbsentChangeNothing(String key) throws IOException {
        String sound = Files.readString(newest);
        String wrong = sound.replaceAll("\"total-([a-z-]+)\" ?: ?\"\\d+\"", "\"" + key + "\":\"0\"");
        Files.writeString(newest, wrong);

        Snapshot snapshot = written.read();

        assertThat(wrong).isNotEqualTo(sound);
        assertThat(snapshot.issues()).isEmpty();
        assertThat(snapshot.files()).extracting(DataFile::size).containsExactlyInAnyOrder(100L, 200L);
        assertThat(snapshot.files()).extracting(DataFile::rowCount).containsExactly(10L, 10L);
    }

    @Test
    void movedTableIsReadWhereItIs() throws IOException {
        Snapshot snapshot = WrittenTable.read(Files.move(written.folder, root.resolve("moved")));

        assertThat(snapshot.issues()).isEmpty();
        assertThat(snapshot.files())
                .extracting(DataFile::path)
                .containsExactlyInAnyOrder("data/region=north/a.parquet", "data/region=south/b.parquet");
    }

    @Test
    void manifestListOutsideTheFolderIsNotRead() throws IOException {
        Path list = Path.of(written.table.currentSnapshot().manifestListLocation());
        Files.move(list, root.resolve("list.avro"));
        Files.writeString(newest, Files.readString(newest).replace(list.toString(), written.folder + "/../list.avro"));

        Snapshot snapshot = written.read();

        assertThat(snapshot.files()).isNull();
        assertThat(snapshot.issues())
                .singleElement()
                .extracting(Issue::message)
                .asString()
                .contains("outside");
    }

    @Test
    void unchangedTableCostsNoReadAndAChangedOneOnlyWhatIsNew() {
        MapCache cache = new MapCache();
        Snapshot cold = WrittenTable.read(new LocalStore(written.folder), Duration.ZERO, cache);
        Traffic warm = new Traffic(4);

        Snapshot cached = WrittenTable.read(new LocalStore(written.folder, warm), Duration.ZERO, cache);

        assertThat(warm.bytesRead()).isZero();
        assertThat(cached.files()).isEqualTo(cold.files());
        long listing = warm.requests();
        written.append("region=south/c.parquet", 300);
        assertThat(WrittenTable.read(new LocalStore(written.folder, warm), Duration.ZERO, cache)
                        .files())
                .hasSize(3);
        assertThat(warm.requests() - 2 * listing)
                .as("hint, metadata, list and manifest")
                .isEqualTo(4);
    }

    @Test
    void boundsDefaultsSummariesAndForeignPropertiesReachNeitherCacheNorRows() {
        written.table
                .updateProperties()
                .set("owner", MARKER)
                .set("write.summary.partition-limit", "9")
                .commit();
        written.table
                .updateSchema()
                .addColumn("note", Types.StringType.get(), Literal.of(MARKER))
                .commit();
        Map<Integer, ByteBuffer> bounds = Map.of(4, UTF_8.encode(MARKER));
        var file = written.data("region=north/c.parquet", 1)
                .withMetrics(new Metrics(1L, null, null, null, null, bounds, bounds));
        written.table
                .newAppend()
                .appendFile(file.build())
                .set("user", MARKER)
                .set("job-id", "12345")
                .commit();
        MapCache cache = new MapCache();

        Snapshot snapshot = WrittenTable.read(new LocalStore(written.folder), Duration.ZERO, cache);

        assertThat(cache.entries()).isNotEmpty().noneMatch(entry -> new String(entry, ISO_8859_1).contains(MARKER));
        assertThat(snapshot.table().get(TableFields.PROPERTIES))
                .containsEntry("owner", "")
                .containsEntry("write.summary.partition-limit", "9");
        Map<String, String> metrics =
                snapshot.rows().rows(CommitFields.SCHEMA).row(2).get(CommitFields.METRICS);
        assertThat(metrics).containsEntry("added-data-files", "1").doesNotContainKeys("user", "job-id");
        assertThat(metrics.toString()).doesNotContain("north");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'{\"a\": private-marker}' | damaged",
                "'{\"format-version\": 2, \"location\": [\"private-marker\"]}' | damaged",
                "'{\"format-version\": 4}' | format version is 4",
                "'' | damaged"
            })
    void brokenMetadataIsAnIssueThatQuotesNothing(String json, String reason) throws IOException {
        Files.writeString(newest, json);

        Snapshot snapshot = written.read();

        assertThat(snapshot.files()).isNull();
        assertThat(snapshot.issues()).extracting(Issue::code).containsExactly(IssueCode.ICEBERG_METADATA_NOT_READ);
        assertThat(snapshot.issues().get(0).message()).contains(reason).doesNotContain("private");
    }

    @Test
    void listOrManifestCutShortNeverPassesForASmallerTable() throws IOException {
        var current = written.table.currentSnapshot();
        for (String location : List.of(
                current.manifestListLocation(),
                current.allManifests(written.io()).get(0).path())) {
            byte[] whole = Files.readAllBytes(Path.of(location));
            for (int length = whole.length - 1; length >= 0; length -= whole.length - length < 300 ? 7 : 997) {
                Files.write(Path.of(location), Arrays.copyOf(whole, length));
                assertThat(written.read().files())
                        .as("%d of %d bytes", length, whole.length)
                        .isNull();
            }
            String text = new String(whole, ISO_8859_1);
            int headerLength = text.indexOf(text.substring(whole.length - 16)) + 16;
            Files.write(Path.of(location), Arrays.copyOf(whole, headerLength));
            assertThat(written.read().files()).as("only the header").isNull();
            Files.write(Path.of(location), whole);
        }
    }

    @Test
    void randomlyDamagedMetadataGivesTheFilesOrAnIssue() throws IOException {
        Random random = new Random(11);
        List<Entry> files = new LocalStore(written.folder).children("metadata");
        for (int round = 0; round < 150; round++) {
            Path file = newest.resolveSibling(
                    files.get(random.nextInt(files.size())).name());
            byte[] whole = Files.readAllBytes(file);
            byte[] damaged = whole.clone();
            damaged[random.nextInt(whole.length)] = (byte) random.nextInt();
            Files.write(file, damaged);

            Snapshot snapshot = written.read();

            assertThat(snapshot.files() != null || !snapshot.issues().isEmpty())
                    .as("round %d", round)
                    .isTrue();
            Files.write(file, whole);
        }
    }

    @Test
    void manifestThatAnotherWriterCompressedWithZstandardIsRead() throws IOException {
        Snapshot snapshot = IcebergFuzz.tableWith(IcebergFuzz.keptInput("zstd-manifest.avro"))
                .snapshot();

        assertThat(snapshot.files()).extracting(DataFile::path).containsExactly("data/a.parquet", "data/b.parquet");
    }
}
