package io.pqax.table.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.fields.PartitionFieldFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Tier;
import io.pqax.storage.Traffic;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.MapCache;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.StoredParts;
import io.pqax.table.internal.TableFormats;
import io.pqax.table.internal.TableFormats.Unmarked;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.parquet.TestFiles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Folders that are more than their Parquet files, or whose Parquet files have other names. */
class FolderProtocolsTest {
    private static final byte[] PARQUET = TestFiles.withFields("required int64 id;");

    private final MapCache cache = new MapCache();
    private final Traffic traffic = new Traffic(4);
    private LocalStore store;

    @BeforeEach
    void open(@TempDir Path root) {
        store = new LocalStore(root, traffic);
    }

    private void data(String... paths) {
        Arrays.stream(paths).forEach(path -> store.put(path, PARQUET));
    }

    private void text(String path, String content) {
        store.put(path, content.replace('\'', '"').getBytes(UTF_8));
    }

    private void batch(String name, String... paths) {
        text(
                "_spark_metadata/" + name,
                Arrays.stream(paths)
                        .map(path -> "\n{'path':'dbfs:/mnt/old/t/" + path + "','action':'add'}")
                        .collect(Collectors.joining("", "v1", "")));
    }

    private TableScan scan(Listing listing) {
        return new TableScan(store, listing, 0, ReadOptions.DEFAULT, new Workers(4), cache.nextNight());
    }

    private Snapshot read() {
        Listing listing = Listing.of(store);
        Snapshot snapshot = TableFormats.read(scan(listing), Unmarked.DATA);
        StoredParts.assertAddUp(snapshot, listing);
        return snapshot;
    }

    private static List<String> live(Snapshot snapshot) {
        return requireNonNull(snapshot.files()).stream()
                .map(DataFile::path)
                .sorted()
                .toList();
    }

    @Test
    void aSinkCountsTheFilesOfItsNewestCompactedBatchAndOfThoseAfterIt() {
        data("k=a b/0.parquet", "k=c/1.parquet", "k=c/expired.parquet", "k=c/retried.parquet");
        batch("8", "k=c/expired.parquet");
        batch("9.compact", "k=a%20b/0.parquet");
        batch("10", "k=c/1.parquet", "k=c/gone.parquet");

        Snapshot snapshot = read();

        assertThat(live(snapshot)).containsExactly("k=a b/0.parquet", "k=c/1.parquet");
        assertThat(snapshot.table().get(TableFields.UNREFERENCED_FILE_COUNT)).isEqualTo(2);
        assertThat(snapshot.table().get(TableFields.MISSING_FILE_COUNT)).isEqualTo(1);
        long bytesRead = traffic.bytesRead();
        assertThat(live(read())).isEqualTo(live(snapshot));
        assertThat(traffic.bytesRead()).isEqualTo(bytesRead);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "_spark_metadata/1 | v1",
                "_spark_metadata/0 | v2",
                "_spark_metadata/0 | v1 {'path': secret",
                "_committed_1 | secret"
            })
    void aLostOrDamagedCommitFileLeavesTheFilesUnknown(String path, String content) {
        data("a.parquet");
        text(path, content);

        Snapshot snapshot = read();

        assertThat(snapshot.files()).isNull();
        assertThat(snapshot.issues()).singleElement().satisfies(issue -> {
            assertThat(issue.code()).isEqualTo(IssueCode.COMMIT_FILE_NOT_READ);
            assertThat(issue.message()).doesNotContain("secret");
        });
    }

    @Test
    void aSinkOfJsonIsNoTable() {
        text("a.json", "{}");
        batch("0", "a.json");

        assertThat(TableFormats.isNoTable(scan(Listing.of(store)))).isTrue();
    }

    @Test
    void databricksMarkersHideReplacedAndUnfinishedFilesOfTheirOwnFolder() {
        List.of("1-replaced", "2-aborted", "3-new", "3-retried", "4-unmarked", "5-committing")
                .forEach(name -> data("k=1/p-tid-" + name + ".parquet"));
        data("k=2/p-tid-1-replaced.parquet");
        text("k=1/_started_2", "");
        text("k=1/_committed_3", "{'added':['p-tid-3-new.parquet'],'removed':['p-tid-1-replaced.parquet']}");
        text("k=1/_committed_5", "");

        assertThat(live(read()))
                .containsExactly(
                        "k=1/p-tid-3-new.parquet", "k=1/p-tid-4-unmarked.parquet", "k=2/p-tid-1-replaced.parquet");
    }

    @Test
    void parquetFilesCountWhateverTheirSuffixAndOtherFilesDoNot() {
        data("000000_0", "a.parq", "b.snappy.parquet", "c.c000");
        text("README", "This is not a Parquet file.");

        Snapshot snapshot = read();

        assertThat(live(snapshot)).containsExactly("000000_0", "a.parq", "b.snappy.parquet", "c.c000");
        assertThat(snapshot.table().get(TableFields.OTHER_SIZE)).isEqualTo(27);
    }

    @Test
    void aSampleSpeaksForManyFilesWithoutASuffix() {
        for (int number = 0; number < 100; number++) {
            data(number + "_0");
        }

        assertThat(live(read())).hasSize(100);
        assertThat(traffic.requests()).isLessThan(15);
    }

    @Test
    void noFileOfACoolTierIsOpened() {
        data("a.parquet", "000000_0");
        Listing cool = new Listing(
                Listing.of(store).files().stream()
                        .map(file -> new Entry(file.path(), file.kind(), file.size(), 0, 0, Tier.COOL))
                        .toList(),
                true);

        assertThat(live(TableFormats.read(scan(cool), Unmarked.DATA))).containsExactly("a.parquet");
        assertThat(traffic.bytesRead()).isZero();
    }

    @Test
    void plainSubfoldersArePartitionsWithoutAColumn() {
        data("2026/05/30/a.parquet", "2026/05/30/b.parquet", "2026/06/01/07/a.parquet", "c.parquet");

        Snapshot snapshot = read();

        assertThat(snapshot.issues()).isEmpty();
        assertThat(requireNonNull(snapshot.files()).stream()
                        .map(file -> requireNonNull(file.partition()).values())
                        .distinct())
                .containsExactlyInAnyOrder(List.of("2026", "05", "30"), List.of("2026", "06", "01", "07"), List.of());
        assertThat(snapshot.rows().rows(PartitionFieldFields.SCHEMA).stream())
                .hasSize(7)
                .allMatch(field -> field.get(PartitionFieldFields.SOURCE_COLUMNS) == null);
    }

    @ParameterizedTest
    @CsvSource({
        ".hoodie/hoodie.properties, Hudi, 2",
        "schema/schema-0, Paimon, 2",
        "ducklake-0198f0a1-7c3b-7d12-8a55-3f2e1d0c9b8a.parquet, DuckLake, 0"
    })
    void aFormatThatIsNotReadHasOnlyItsStoredBytes(String mark, String format, long logSize) {
        data("acme/a.parquet", "acme/b.parquet");
        text(mark, "{}");

        Snapshot snapshot = read();

        assertThat(snapshot.table().get(TableFields.FORMAT)).isEqualTo(format);
        assertThat(snapshot.table().get(TableFields.LOG_SIZE)).isEqualTo(logSize);
        assertThat(snapshot.files()).isNull();
        assertThat(snapshot.issues()).extracting(Issue::code).containsExactly(IssueCode.FORMAT_NOT_READ);
    }
}
