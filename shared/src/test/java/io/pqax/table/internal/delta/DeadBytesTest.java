package io.pqax.table.internal.delta;

import static io.pqax.table.internal.delta.MemoryTable.livePaths;
import static io.pqax.table.internal.delta.MemoryTable.logFile;
import static io.pqax.table.internal.delta.TestLog.METADATA;
import static io.pqax.table.internal.delta.TestLog.NOW;
import static io.pqax.table.internal.delta.TestLog.PROTOCOL;
import static io.pqax.table.internal.delta.TestLog.VECTOR_FILE;
import static io.pqax.table.internal.delta.TestLog.VECTOR_LOCATOR;
import static io.pqax.table.internal.delta.TestLog.add;
import static io.pqax.table.internal.delta.TestLog.daysAgo;
import static io.pqax.table.internal.delta.TestLog.field;
import static io.pqax.table.internal.delta.TestLog.inlineVector;
import static io.pqax.table.internal.delta.TestLog.metadata;
import static io.pqax.table.internal.delta.TestLog.remove;
import static io.pqax.table.internal.delta.TestLog.removedAt;
import static io.pqax.table.internal.delta.TestLog.vector;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.storage.Entry;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeadBytesTest {
    private static final String RETENTION = "'delta.deletedFileRetentionDuration':'%s'";

    private final MemoryTable table = new MemoryTable();

    private static List<String> reclaimable(Snapshot snapshot) {
        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_FILE_COUNT))
                .isEqualTo(snapshot.reclaimable().size());
        return snapshot.reclaimable().stream().map(Entry::path).toList();
    }

    @Test
    void storedBytesSplitIntoLiveTimeTravelAndReclaimable() {
        long cutoff = daysAgo(7);
        Snapshot snapshot = table.create(add("live.parquet"))
                .commit(
                        1,
                        remove("at-cutoff.parquet", removedAt(cutoff)),
                        remove("before.parquet", removedAt(cutoff - 1)),
                        remove("undated.parquet"))
                .store("live.parquet", "at-cutoff.parquet", "before.parquet", "undated.parquet", "aborted.parquet")
                .store("_change_data/old.parquet")
                .put("_change_data/young.parquet", new byte[1], daysAgo(1))
                .put("young.parquet", new byte[10], cutoff)
                .snapshot();

        assertThat(reclaimable(snapshot))
                .containsExactly("_change_data/old.parquet", "aborted.parquet", "before.parquet", "undated.parquet");
        assertThat(snapshot.table())
                .returns(cutoff, row -> row.get(TableFields.RETENTION_CUTOFF))
                .returns(100L, row -> row.get(TableFields.STORED_LIVE_SIZE))
                .returns(111L, row -> row.get(TableFields.TIME_TRAVEL_SIZE))
                .returns(400L, row -> row.get(TableFields.RECLAIMABLE_SIZE))
                .returns(410L, row -> row.get(TableFields.UNREFERENCED_FILE_SIZE))
                .returns(0L, row -> row.get(TableFields.FOREIGN_FILE_COUNT));
    }

    @Test
    void aVectorFileLastsAsLongAsAnActionThatNamesIt() {
        String vector = vector("u", VECTOR_LOCATOR, 1, 2);
        table.store("a", VECTOR_FILE).create(add("a", vector));
        assertThat(table.snapshot().table().get(TableFields.STORED_LIVE_SIZE)).isEqualTo(200);

        table.commit(1, remove("a", vector, removedAt(daysAgo(1))), add("a", inlineVector(3)));
        assertThat(table.snapshot().table().get(TableFields.TIME_TRAVEL_SIZE)).isEqualTo(100);

        table.commit(1, remove("a", vector, removedAt(daysAgo(8))), add("a", inlineVector(3)));
        assertThat(reclaimable(table.snapshot())).containsExactly(VECTOR_FILE);
    }

    @Test
    void aTombstoneThatACheckpointDroppedProtectsNothing() {
        Snapshot snapshot = table.create(add("a.parquet"))
                .commit(1, remove("a.parquet", removedAt(daysAgo(1))))
                .checkpoint(1, PROTOCOL, METADATA)
                .store("a.parquet")
                .snapshot();

        assertThat(reclaimable(snapshot)).containsExactly("a.parquet");
        assertThat(snapshot.table().get(TableFields.NON_LIVE_FILE_COUNT)).isZero();
        assertThat(snapshot.table().get(TableFields.UNREFERENCED_FILE_COUNT)).isEqualTo(1);
    }

    @Test
    void hiddenNamesShortcutsAndUniFormMetadataAreNotDead() {
        String uniForm = "'delta.universalFormat.enabledFormats':'iceberg'";
        Snapshot snapshot = table.create(metadata("'_p'", uniForm, field("_p")))
                .store(".a.parquet", "_tmp/b.parquet", "x=1/_c.parquet", "_p=1/dead.PARQUET")
                .store("metadata/v1.metadata.json", "metadata/stats.parquet")
                .shortcut("link")
                .snapshot();

        assertThat(reclaimable(snapshot)).containsExactly("_p=1/dead.PARQUET");
        assertThat(snapshot.table().get(TableFields.FOREIGN_FILE_COUNT))
                .as("the shortcut")
                .isEqualTo(1);
        assertThat(snapshot.table().get(TableFields.UNREFERENCED_FILE_COUNT)).isEqualTo(1);
        assertThat(snapshot.table().get(TableFields.LOG_SIZE))
                .isEqualTo(snapshot.table().getLong(TableFields.METADATA_SIZE) + 200);
    }

    @ParameterizedTest
    @CsvSource({
        MemoryTable.LOCATION + ", true, 1",
        "abfss://w@onelake.dfs.fabric.microsoft.com/l.Lakehouse/Tables/t, true, 0",
        "abfss://w@onelake.dfs.fabric.microsoft.com/l.Lakehouse/Tables/t, false, 1"
    })
    void icebergMetadataWithoutUniFormIsForeignUnlessOneLakeMayHaveWrittenIt(
            String location, boolean isReadable, long foreign) {
        MemoryTable lake = new MemoryTable(location).create();
        Row totals = (isReadable ? lake.icebergMetadata() : lake.store("metadata/v1.metadata.json"))
                .snapshot()
                .table();

        assertThat(totals.get(TableFields.FOREIGN_FILE_COUNT)).isEqualTo(foreign);
        assertThat(totals.get(TableFields.RECLAIMABLE_FILE_COUNT)).isEqualTo(foreign);
    }

    @Test
    void whatVacuumWouldTakeFromOthersIsForeign() {
        Snapshot snapshot = table.create()
                .store("in/_delta_log/00000000000000000000.json", "in/a.parquet", "notes.txt", "backup/b.parquet")
                .store("Xy/own.parquet")
                .snapshot();

        assertThat(reclaimable(snapshot))
                .containsExactly("Xy/own.parquet", "backup/b.parquet", "in/a.parquet", "notes.txt");
        assertThat(snapshot.table().get(TableFields.FOREIGN_FILE_COUNT)).isEqualTo(3);
        assertThat(snapshot.table().get(TableFields.UNREFERENCED_FILE_COUNT)).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "interval 2 weeks, 1209600000",
        "' INTERVAL 1 day  12 Hours', 129600000",
        "1.5 seconds, 1500",
        "interval 0 hours, 0",
        "interval 1 month,",
        "interval -1 day,",
        "interval,",
        "7,"
    })
    void theRetentionHasNoFloorAndIsNeverGuessed(String interval, @Nullable Long millis) {
        Row totals = table.create(metadata("", RETENTION.formatted(interval), field("id")))
                .store("dead.parquet")
                .snapshot()
                .table();

        assertThat(totals.get(TableFields.RETENTION_CUTOFF)).isEqualTo(millis == null ? null : NOW - millis);
        assertThat(totals.get(TableFields.RECLAIMABLE_SIZE)).isEqualTo(millis == null ? null : 100L);
    }

    @Test
    void aFileWrittenDuringTheListingIsNeitherReclaimableNorMissing() {
        Snapshot snapshot = table.create(
                        metadata("", RETENTION.formatted("interval 0 hours"), field("id")),
                        add("unlisted.parquet", "'modificationTime':" + (NOW + 1)))
                .put("uncommitted.parquet", new byte[1], NOW + 1)
                .put("time-cut-to-the-second.parquet", new byte[1], NOW / 1000 * 1000)
                .snapshot();

        assertThat(reclaimable(snapshot)).isEmpty();
    }

    @Test
    void aMissingLiveFileOrVectorLeavesTheReclaimableUnknown() {
        Snapshot snapshot = table.create(add("a", vector("u", VECTOR_LOCATOR, 1, 2)))
                .store("dead.parquet")
                .snapshot();

        assertThat(snapshot.table().get(TableFields.MISSING_FILE_COUNT)).isEqualTo(2);
        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_SIZE)).isNull();
        assertThat(snapshot.reclaimable()).isEmpty();
    }

    @Test
    void aListingOfTheLogAloneLeavesAllStoredBytesUnknown() {
        Listing logOnly = new Listing(table.create(add("a")).listing().files(), false);

        Snapshot snapshot = table.snapshot(logOnly, ReadOptions.DEFAULT, ParseCache.OFF);

        assertThat(livePaths(snapshot)).containsExactly("a");
        assertThat(List.of(
                        TableFields.UNREFERENCED_FILE_SIZE,
                        TableFields.RECLAIMABLE_SIZE,
                        TableFields.MISSING_FILE_COUNT))
                .allMatch(field -> snapshot.table().get(field) == null);
    }

    @Test
    void aCloneNamesTheVectorFilesThatItUsesElsewhere() {
        Snapshot snapshot = new MemoryTable("/lake/clone")
                .create(add("file:/lake/source/a", vector("p", "file:/lake/source/d%20v.bin", 1, 2)))
                .snapshot();

        assertThat(livePaths(snapshot)).containsExactly("/lake/source/a");
        assertThat(snapshot.outsideFiles()).containsExactly("/lake/source/d v.bin");
        assertThat(reclaimable(snapshot)).isEmpty();
    }

    @Test
    void aFileThatTheLogMayKnowUnderAnotherAddressIsNotReclaimable() {
        Snapshot snapshot = table.create(add("abfss://0f3c@onelake.example/77ab/sales/part-1.parquet"))
                .store("part-1.parquet")
                .snapshot();

        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_SIZE)).isNull();
    }

    @Test
    void onlyOldLogFilesBeforeTheCheckpointAreExpired() {
        table.put(logFile(0, "json"), "{}".getBytes(StandardCharsets.UTF_8), daysAgo(31))
                .put(logFile(1, "json"), "{} ".getBytes(StandardCharsets.UTF_8), daysAgo(29))
                .commit(2, add("a"))
                .checkpoint(2, PROTOCOL, METADATA);

        assertThat(table.snapshot().table().get(TableFields.EXPIRED_LOG_SIZE)).isEqualTo(2);
    }
}
