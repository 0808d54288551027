package io.pqax.table.internal.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.PartitionSpec.unpartitioned;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Row;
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
import io.pqax.table.internal.StoredParts;
import io.pqax.table.internal.TableFormats;
import io.pqax.table.internal.TableScan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which table a folder's metadata describes, and whether that table may delete the folder's files. */
class OriginalTableTest {
    private static final String DELTA_COMMIT = """
            {"commitInfo":{"timestamp":%d}}
            {"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
            {"metaData":{"id":"d","schemaString":"{\\"fields\\":[]}","configuration":{%s}}}
            {"add":{"path":"data/first.parquet","size":100,"modificationTime":0}}
            """;

    @TempDir
    Path root;

    private WrittenTable written;

    @BeforeEach
    void writeOneFile() {
        written = new WrittenTable(root.resolve("Sales.Lakehouse/Tables/t"), 2, unpartitioned());
        written.append("first.parquet", 100);
    }

    private void addDeltaLog(int daysLater, String properties) {
        long time = System.currentTimeMillis() + Duration.ofDays(daysLater).toMillis();
        written.put(
                "_delta_log/%020d.json".formatted(0),
                DELTA_COMMIT.formatted(time, properties).getBytes(UTF_8));
    }

    private static List<IssueCode> issues(Snapshot snapshot) {
        return snapshot.issues().stream().map(Issue::code).toList();
    }

    private static TableScan scanOf(Path folder) {
        LocalStore store = new LocalStore(folder);
        return new TableScan(store, Listing.of(store), 0, ReadOptions.DEFAULT, new Workers(1), ParseCache.OFF);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\"delta.universalFormat.enabledFormats\":\"iceberg\""})
    void newerIcebergMetadataWinsWithAFileThatTheLogNeverAdded(String properties) {
        addDeltaLog(-1, properties);
        written.append("second.parquet", 200);

        Snapshot snapshot = written.readAfterDays(10);

        assertThat(snapshot.table().get(TableFields.FORMAT)).isEqualTo("Iceberg");
        assertThat(snapshot.files()).hasSize(2);
        assertThat(issues(snapshot)).containsExactly(IssueCode.METADATA_ABANDONED);
        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_SIZE)).isNull();
        StoredParts.assertAddUp(snapshot, scanOf(written.folder).listing());
    }

    @Test
    void aNewerLogWinsButDoesNotClaimTheFilesOfAnOlderIcebergTable() {
        addDeltaLog(1, "");
        written.append("second.parquet", 200);

        Snapshot snapshot = written.read();

        assertThat(snapshot.table().get(TableFields.FORMAT)).isEqualTo("Delta");
        assertThat(issues(snapshot)).containsExactly(IssueCode.METADATA_ABANDONED);
        assertThat(snapshot.table().get(TableFields.FOREIGN_FILE_COUNT)).isPositive();
    }

    @Test
    void signedMetadataDoesNotWinWithAnOldFileThatTheLogHasForgotten() throws IOException {
        addDeltaLog(-1, "");
        Files.setLastModifiedTime(Path.of(written.append("removed.parquet", 200).location()), FileTime.fromMillis(1));
        written.table.updateProperties().set("XTABLE_METADATA", "{}").commit();

        assertThat(written.read().table())
                .returns("Delta", row -> row.get(TableFields.FORMAT))
                .returns(200L, row -> row.get(TableFields.RECLAIMABLE_SIZE));
    }

    @Test
    void newerIcebergMetadataOfTheSameFilesNeverWins() {
        addDeltaLog(-1, "");
        written.put("aborted.parquet", 400);

        Snapshot snapshot = written.readAfterDays(10);

        assertThat(snapshot.issues()).isEmpty();
        assertThat(snapshot.table())
                .returns("Delta", row -> row.get(TableFields.FORMAT))
                .returns("Iceberg", row -> row.get(TableFields.OTHER_FORMAT))
                .returns(400L, row -> row.get(TableFields.RECLAIMABLE_SIZE))
                .returns(0L, row -> row.get(TableFields.FOREIGN_FILE_COUNT));
        StoredParts.assertAddUp(snapshot, scanOf(written.folder).listing());
    }

    @ParameterizedTest
    @CsvSource({
        "elsewhere, comment, true",
        "elsewhere, XTABLE_METADATA, false",
        "New.Lakehouse/Tables/t, snapshot_source, true"
    })
    void vacuumMayTakeIcebergMetadataOnlyIfItIsGenerated(String folder, String property, boolean isForeign)
            throws IOException {
        addDeltaLog(-1, "");
        written.table.updateProperties().set(property, "x").commit();
        Files.createDirectories(root.resolve(folder).getParent());

        Row table = WrittenTable.read(Files.move(written.folder, root.resolve(folder)))
                .table();

        assertThat(table.get(TableFields.FORMAT)).isEqualTo("Delta");
        assertThat(table.getLong(TableFields.FOREIGN_FILE_COUNT) > 0).isEqualTo(isForeign);
    }

    @Test
    void unreadIcebergSideIsReportedWhenFilesAreNewerThanTheLog() throws IOException {
        addDeltaLog(-1, "");
        written.append("second.parquet", 200);
        Files.delete(Path.of(written.table.currentSnapshot().manifestListLocation()));

        assertThat(issues(written.read())).containsExactly(IssueCode.ICEBERG_MANIFEST_NOT_READ);
    }

    @Test
    void icebergIsReadBesideANewerLogThatXTableWrote() {
        addDeltaLog(1, "\"XTABLE_METADATA\":\"{}\"");

        assertThat(written.read().table())
                .returns("Iceberg", row -> row.get(TableFields.FORMAT))
                .returns(false, row -> row.get(TableFields.IS_GENERATED_VIEW));
    }

    @Test
    void aSnapshotThatXTableSignedMakesAView() {
        written.table.newAppend().set("XTABLE_METADATA", "{}").commit();

        assertThat(written.read().table())
                .returns(true, row -> row.get(TableFields.IS_GENERATED_VIEW))
                .returns(null, row -> row.get(TableFields.RECLAIMABLE_SIZE));
    }

    @Test
    void aMovedTableIsNotAtItsRecordedLocationEvenOnceItsLocationIsSet() throws IOException {
        assertThat(written.read().table().get(TableFields.IS_AT_RECORDED_LOCATION))
                .isTrue();

        written.table
                .updateLocation()
                .setLocation(root.resolve("moved").toString())
                .commit();
        Row moved = WrittenTable.read(Files.move(written.folder, root.resolve("moved")))
                .table();

        assertThat(moved.get(TableFields.IS_AT_RECORDED_LOCATION)).isFalse();
    }

    @Test
    void anImportedFileCountsForAsLongAsASnapshotHasIt() {
        var imported =
                written.data("unused", 5).withPath(root + "/hive/a.parquet").build();
        written.table.newAppend().appendFile(imported).commit();
        written.table.newDelete().deleteFile(imported).commit();

        assertThat(written.read().table())
                .returns(0L, row -> row.get(TableFields.OUTSIDE_FILE_COUNT))
                .returns(1L, row -> row.get(TableFields.RETAINED_OUTSIDE_FILE_COUNT));
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false"})
    void aTableCreatedInPlaceOfADroppedOneWins(boolean overwritesNames, boolean hasLostItsTimes) throws IOException {
        for (int number = 0; number < 4; number++) {
            written.append("old" + number + ".parquet", 1);
        }
        Path metadata = written.folder.resolve("metadata");
        for (int version = 1; version <= 6; version++) {
            Path file = metadata.resolve("v" + version + ".metadata.json");
            Files.setLastModifiedTime(file, FileTime.fromMillis(hasLostItsTimes ? Long.MAX_VALUE >> 22 : version));
            if (!overwritesNames) {
                Files.move(file, metadata.resolve("0000" + version + "-old.metadata.json"));
            } else if (version <= 2) {
                Files.delete(file);
            }
        }
        WrittenTable created = new WrittenTable(written.folder, 2, unpartitioned());
        created.append("new.parquet", 7);
        Files.delete(written.folder.resolve(MetadataFiles.HINT));

        Snapshot snapshot = created.readAfterDays(10);

        assertThat(snapshot.table().get(TableFields.TABLE_ID))
                .isEqualTo(created.current().uuid());
        assertThat(snapshot.files()).extracting(DataFile::path).containsExactly("data/new.parquet");
        assertThat(issues(snapshot)).containsExactly(IssueCode.METADATA_ABANDONED);
        assertThat(snapshot.table().get(TableFields.FOREIGN_FILE_COUNT)).isPositive();
    }

    @Test
    void aViewIsNoTableButATableWithoutSnapshotsIs() {
        new LocalStore(root).put("view/metadata/00000-a.metadata.json", "{\"view-uuid\":\"a\"}".getBytes(UTF_8));
        WrittenTable empty = new WrittenTable(root.resolve("empty"), 2, unpartitioned());

        assertThat(TableFormats.isNoTable(scanOf(root.resolve("view")))).isTrue();
        assertThat(TableFormats.isNoTable(scanOf(empty.folder))).isFalse();
    }
}
