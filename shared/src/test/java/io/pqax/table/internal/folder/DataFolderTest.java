package io.pqax.table.internal.folder;

import static io.pqax.format.Unknown.UNKNOWN;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.pqax.format.Field;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.PartitionFieldFields;
import io.pqax.format.fields.PartitionSpecFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Workers;
import io.pqax.storage.LocalStore;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.parquet.TestFiles;
import io.pqax.table.internal.vortex.VortexFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataFolderTest {
    private static final byte[] PARQUET = TestFiles.withFields("required int64 id;");
    private static final ReadOptions LEVEL_1 = new ReadOptions(1, 0, 0, false);

    @TempDir
    private Path root;

    private long clock;

    /** Each file is newer than the one before. */
    private void put(byte[] content, String... paths) throws IOException {
        for (String path : paths) {
            Path file = root.resolve(path);
            Files.createDirectories(file.getParent());
            Files.setLastModifiedTime(Files.write(file, content), FileTime.fromMillis(clock += 1000));
        }
    }

    private TableScan scan(ReadOptions options) {
        LocalStore store = new LocalStore(root);
        return new TableScan(store, Listing.of(store), clock, options, new Workers(4), ParseCache.OFF);
    }

    private static List<DataFile> files(Snapshot snapshot) {
        return requireNonNull(snapshot.files());
    }

    private static <T> List<@Nullable T> columns(Snapshot snapshot, Field<T> field) {
        return snapshot.rows().rows(ColumnFields.SCHEMA).stream()
                .map(row -> row.get(field))
                .toList();
    }

    @Test
    void hiddenFilesAreSkippedAndOtherFilesAreAnIssue() throws IOException {
        put(PARQUET, "a.parquet", "B.PARQUET", "_SUCCESS", ".a.parquet", "_temporary/0/c.parquet", "notes.txt");

        Snapshot snapshot = ParquetFolder.read(scan(ReadOptions.DEFAULT));

        assertThat(files(snapshot))
                .extracting(DataFile::path, DataFile::partition)
                .containsExactly(tuple("a.parquet", null), tuple("B.PARQUET", null));
        assertThat(snapshot.rows().rows(PartitionSpecFields.SCHEMA)).isEmpty();
        assertThat(snapshot.table().get(TableFields.UNREFERENCED_FILE_SIZE)).isZero();
        assertThat(snapshot.issues())
                .extracting(Issue::code, Issue::path)
                .containsExactly(tuple(IssueCode.FORMAT_UNKNOWN, null));
    }

    @Test
    void columnsComeFromTheNewestReadableFooter() throws IOException {
        put(PARQUET, "old.parquet");
        put(TestFiles.withFields("optional binary name (STRING);"), "new.parquet");
        put(new byte[0], "being-written.parquet");

        Snapshot snapshot = ParquetFolder.read(scan(LEVEL_1));

        assertThat(columns(snapshot, ColumnFields.NAME)).containsExactly("name");
        assertThat(snapshot.issues())
                .extracting(Issue::code, Issue::path)
                .containsExactly(tuple(IssueCode.FOOTER_INVALID, "being-written.parquet"));
    }

    @Test
    void partitionValuesAreUnescapedOnceAndTheDefaultIsNull() throws IOException {
        put(
                PARQUET,
                "year=2024/_org=%40X%2540+1/f.parquet",
                "year=2024/_org=100%/f.parquet",
                "year=2025/_org=Z%C3%BCrich=a/f.parquet",
                "year=__HIVE_DEFAULT_PARTITION__/_org=/f.parquet");

        Snapshot snapshot = ParquetFolder.read(scan(ReadOptions.DEFAULT));

        assertThat(files(snapshot))
                .extracting(file -> requireNonNull(file.partition()).values())
                .containsExactly(
                        List.of("2024", "@X%40+1"),
                        List.of("2024", "100%"),
                        List.of("2025", "Zürich=a"),
                        Arrays.asList(null, null));
        assertThat(columns(snapshot, ColumnFields.NAME)).containsExactly("id", "year", "_org");
        assertThat(columns(snapshot, ColumnFields.IS_PARTITION_COLUMN)).containsExactly(false, true, true);
        assertThat(snapshot.rows().rows(PartitionFieldFields.SCHEMA))
                .extracting(field -> field.get(PartitionFieldFields.SOURCE_COLUMNS))
                .containsExactly(List.of(2L), List.of(3L));
        assertThat(snapshot.issues()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, -2, integer", "1, 5000000000, long", "2024-01-31, 2025-12-01, date", "2024-01-31, 7, string"})
    void partitionColumnHasTheNarrowestTypeOfItsValues(String one, String other, String type) throws IOException {
        put(PARQUET, "p=" + one + "/f.parquet", "p=" + other + "/f.parquet");

        assertThat(columns(ParquetFolder.read(scan(LEVEL_1)), ColumnFields.DATA_TYPE))
                .containsExactly("long", type);
    }

    @Test
    void partitionColumnThatTheFilesStoreTooIsOneColumn() throws IOException {
        put(PARQUET, "id=1/f.parquet");

        Snapshot snapshot = ParquetFolder.read(scan(LEVEL_1));

        assertThat(columns(snapshot, ColumnFields.DATA_TYPE)).containsExactly("long");
        assertThat(columns(snapshot, ColumnFields.IS_PARTITION_COLUMN)).containsExactly(true);
    }

    @Test
    void eachOtherLayoutIsAnIssueAndASpecOfItsOwn() throws IOException {
        put(PARQUET, "stray.parquet", "a=1/b=1/f.parquet", "a=1/b=2/f.parquet", "a=2/f.parquet");

        Snapshot snapshot = ParquetFolder.read(scan(LEVEL_1));

        assertThat(files(snapshot))
                .extracting(file -> requireNonNull(file.partition()).spec())
                .containsExactly(3L, 2L, 2L, 1L);
        assertThat(snapshot.issues())
                .extracting(Issue::code, Issue::path)
                .containsExactly(
                        tuple(IssueCode.PARTITION_FOLDERS_CONFLICT, "a=1/b=2/f.parquet"),
                        tuple(IssueCode.PARTITION_FOLDERS_CONFLICT, "stray.parquet"));
    }

    private void putVortexFiles() throws IOException {
        put(VortexFixtures.load("noise"), "p=1/a.vortex", "p=1/b.vortex");
        put(VortexFixtures.load("ids"), "p=2/c.vortex");
    }

    @Test
    void vortexFilesMergeAndABrokenOneStaysOutOfTheTotals() throws IOException {
        putVortexFiles();
        put(PARQUET, "p=2/broken.vortex");

        Snapshot snapshot = VortexFolder.read(scan(ReadOptions.DEFAULT));

        assertThat(files(snapshot)).extracting(DataFile::rowCount).containsExactly(50L, 50L, 300_000L, UNKNOWN);
        assertThat(snapshot.table().get(TableFields.FOOTER_COUNT)).isEqualTo(3);
        assertThat(columns(snapshot, ColumnFields.NAME)).containsExactly("id", "noise", "p");
        assertThat(columns(snapshot, ColumnFields.FILE_COUNT_WITHOUT_COLUMN)).containsExactly(0L, 1L, null);
        assertThat(columns(snapshot, ColumnFields.COMPRESSED_SIZE).get(1)).isBetween(10_000L, 14_000L);
        assertThat(snapshot.issues()).extracting(Issue::code).containsExactly(IssueCode.FOOTER_INVALID);
    }

    @Test
    void sampleOfOneVortexFooterIsTheNewest() throws IOException {
        putVortexFiles();

        Snapshot snapshot = VortexFolder.read(scan(new ReadOptions(2, 1, 0, false)));

        assertThat(files(snapshot)).extracting(DataFile::rowCount).containsExactly(UNKNOWN, UNKNOWN, 300_000L);
    }

    @Test
    void vortexAtLevelOneHasColumnsButNoRows() throws IOException {
        putVortexFiles();

        Snapshot snapshot = VortexFolder.read(scan(LEVEL_1));

        assertThat(columns(snapshot, ColumnFields.NAME)).containsExactly("id", "p");
        assertThat(files(snapshot)).extracting(DataFile::rowCount).containsOnly(UNKNOWN);
        assertThat(snapshot.table().get(TableFields.FOOTER_COUNT)).isZero();
    }
}
