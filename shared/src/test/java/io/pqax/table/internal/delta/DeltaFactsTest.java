package io.pqax.table.internal.delta;

import static io.pqax.table.internal.delta.MemoryTable.issues;
import static io.pqax.table.internal.delta.MemoryTable.logFile;
import static io.pqax.table.internal.delta.TestLog.METADATA;
import static io.pqax.table.internal.delta.TestLog.NOW;
import static io.pqax.table.internal.delta.TestLog.OLD;
import static io.pqax.table.internal.delta.TestLog.PROTOCOL;
import static io.pqax.table.internal.delta.TestLog.VECTOR_FILE;
import static io.pqax.table.internal.delta.TestLog.VECTOR_LOCATOR;
import static io.pqax.table.internal.delta.TestLog.add;
import static io.pqax.table.internal.delta.TestLog.daysAgo;
import static io.pqax.table.internal.delta.TestLog.field;
import static io.pqax.table.internal.delta.TestLog.metadata;
import static io.pqax.table.internal.delta.TestLog.remove;
import static io.pqax.table.internal.delta.TestLog.removedAt;
import static io.pqax.table.internal.delta.TestLog.vector;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException.Reason;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.StoredParts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the ledger and the policy for SQL learn of a Delta table. */
class DeltaFactsTest {
    private static final long WEEK = Duration.ofDays(7).toMillis();
    private static final byte[] PARQUET = "PAR1 and then PAR1".getBytes(UTF_8);
    private static final String LAKEHOUSE = "/copy/Sales.Lakehouse/Tables/t";

    private final MemoryTable table = new MemoryTable();

    private static String commitInfo(String operation, int daysAgo) {
        return "{'commitInfo':{'operation':'%s','timestamp':%d}}".formatted(operation, daysAgo(daysAgo));
    }

    private static List<Long> sizes(Snapshot snapshot) {
        Row row = snapshot.table();
        return List.of(
                row.getLong(TableFields.TIME_TRAVEL_SIZE),
                row.getLong(TableFields.RECLAIMABLE_SIZE),
                row.getLong(TableFields.EXPIRED_LOG_SIZE));
    }

    @Test
    void changeDataVectorsAndHiddenFilesEachHaveOnePart() {
        Snapshot snapshot = table.create(add("a", vector("u", VECTOR_LOCATOR, 1, 2)))
                .store("a", VECTOR_FILE, "_change_data/c.parquet", "_checkpoints/0")
                .snapshot();

        assertThat(snapshot.table())
                .returns(200L, row -> row.get(TableFields.STORED_LIVE_SIZE))
                .returns(100L, row -> row.get(TableFields.RECLAIMABLE_SIZE))
                .returns(100L, row -> row.get(TableFields.OTHER_SIZE))
                .returns(0L, row -> row.get(TableFields.UNEXPLAINED_SIZE))
                .returns(400 + snapshot.table().getLong(TableFields.LOG_SIZE), row -> row.get(TableFields.STORED_SIZE));
    }

    @Test
    void aTableWhoseLogIsDeniedKeepsItsStoredBytesAsUnexplained() {
        Snapshot snapshot = table.create(add("a"))
                .store("a", "b")
                .fail(logFile(0, "json"), Reason.DENIED)
                .snapshot();

        StoredParts.assertAddUp(snapshot, table.listing());
        assertThat(snapshot.table().get(TableFields.UNEXPLAINED_SIZE)).isEqualTo(200);
        assertThat(snapshot.table().get(TableFields.STORED_LIVE_SIZE)).isNull();
        assertThat(snapshot.table().get(TableFields.RETAINED_OUTSIDE_FILE_COUNT))
                .isNull();
        assertThat(snapshot.issues()).isNotEmpty().noneMatch(Issue::isPassing);
    }

    @Test
    void anOutageIsAPassingIssueAlsoInACheckpoint() {
        table.create().commit(1).checkpoint(1, PROTOCOL, METADATA).commit(2);
        table.fail(logFile(1, "checkpoint.parquet"), Reason.UNAVAILABLE).fail(logFile(2, "json"), Reason.UNAVAILABLE);

        assertThat(table.snapshot().issues()).hasSize(2).allMatch(Issue::isPassing);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void aRandomTableAddsUpAndStaysAsItIsUntilTheTimeThatItNames(int seed) {
        Random random = new Random(seed);
        List<String> folders = List.of("", "x=1/", "_change_data/", "_hidden/", "notes/");
        List<String> actions = new ArrayList<>(List.of(PROTOCOL, METADATA));
        for (int number = 0; number < 30; number++) {
            String path =
                    folders.get(random.nextInt(folders.size())) + number + (random.nextBoolean() ? ".parquet" : "");
            table.put(path, new byte[1 + random.nextInt(500)], daysAgo(random.nextInt(12)));
            switch (random.nextInt(3)) {
                case 0 -> actions.add(add(path));
                case 1 -> actions.add(remove(path, removedAt(daysAgo(random.nextInt(12)) + number)));
                default -> {}
            }
        }
        table.put(logFile(0, "json"), "{}".getBytes(UTF_8), daysAgo(29))
                .checkpoint(1, PROTOCOL, METADATA)
                .commit(2, actions.toArray(String[]::new));

        Snapshot snapshot = table.snapshot();
        while (snapshot.validUntil() != Long.MAX_VALUE) {
            StoredParts.assertAddUp(snapshot, table.listing());
            assertThat(sizes(table.collectedAt(snapshot.validUntil() - 1).snapshot()))
                    .isEqualTo(sizes(snapshot));
            Snapshot next = table.collectedAt(snapshot.validUntil()).snapshot();
            assertThat(sizes(next)).isNotEqualTo(sizes(snapshot));
            snapshot = next;
        }
        assertThat(snapshot.timeTravel()).isEmpty();
        assertThat(snapshot.table().get(TableFields.EXPIRED_LOG_SIZE)).isEqualTo(2);
    }

    @Test
    void timeTravelBytesComeFreeARetentionAfterTheirRemovalOrWrite() {
        Snapshot snapshot = table.create(remove("removed", removedAt(daysAgo(5))))
                .store("removed")
                .put("aborted.parquet", new byte[1], daysAgo(1))
                .snapshot();

        assertThat(snapshot.timeTravel()).extracting(Entry::path).containsExactly("aborted.parquet", "removed");
        assertThat(snapshot.table().get(TableFields.TIME_TRAVEL_FIRST_FREE_AT)).isEqualTo(daysAgo(5) + WEEK + 1);
        assertThat(snapshot.table().get(TableFields.TIME_TRAVEL_LAST_FREE_AT)).isEqualTo(daysAgo(1) + WEEK + 1);
    }

    @Test
    void aCloneNeedsWhatItsOlderVersionsNameToo() {
        Snapshot snapshot = new MemoryTable("/lake/clone")
                .create(add("/lake/source/a", vector("p", "/lake/source/v.bin", 1, 2)), add("/lake/source/b"))
                .commit(1, remove("/lake/source/a", vector("p", "/lake/source/v.bin", 1, 2), removedAt(OLD)))
                .snapshot();

        assertThat(snapshot.outsideFiles()).containsExactlyInAnyOrder("/lake/source/a", "/lake/source/v.bin");
        assertThat(snapshot.table().get(TableFields.OUTSIDE_FILE_COUNT)).isEqualTo(1);
        assertThat(snapshot.table().get(TableFields.RETAINED_OUTSIDE_FILE_COUNT))
                .isEqualTo(3);
    }

    @Test
    void aLogThatAConverterWroteCallsNoFileDead() {
        List<MemoryTable> views = List.of(
                new MemoryTable().create(metadata("", "'XTABLE_METADATA':'{}'", field("id"))),
                new MemoryTable().create("{'commitInfo':{'tags':{'XTABLE_METADATA':'{}'}}}"),
                new MemoryTable().create().store("_delta_log/latest_conversion_log.txt"),
                new MemoryTable().create().store(".hoodie/hoodie.properties"));

        assertThat(views)
                .allSatisfy(view -> assertThat(
                                view.store("not-synced.parquet").snapshot().table())
                        .returns(true, row -> row.get(TableFields.IS_GENERATED_VIEW))
                        .returns(null, row -> row.get(TableFields.RECLAIMABLE_SIZE))
                        .returns(100L, row -> row.get(TableFields.UNREFERENCED_FILE_SIZE)));
    }

    @Test
    void theMetadataThatOneLakeGeneratesIsPartOfTheLogHoweverItIsListed() {
        List<MemoryTable> tables = List.of(
                new MemoryTable(LAKEHOUSE).shortcut("metadata"),
                new MemoryTable(LAKEHOUSE).icebergMetadata().store("metadata/snap-1.avro"),
                new MemoryTable().store("metadata/latest_conversion_log.txt"));

        assertThat(tables)
                .allSatisfy(
                        lake -> assertThat(lake.create().store("dead.parquet").snapshot())
                                .returns(List.of(), Snapshot::issues)
                                .extracting(Snapshot::table)
                                .returns(false, row -> row.get(TableFields.IS_GENERATED_VIEW))
                                .returns(0L, row -> row.get(TableFields.FOREIGN_FILE_COUNT))
                                .returns(100L, row -> row.get(TableFields.RECLAIMABLE_SIZE)));
    }

    @Test
    void aLiveFileBehindAShortcutIsNeitherMissingNorStoredHere() {
        Row totals =
                table.create(add("link/a.parquet")).shortcut("link").snapshot().table();

        assertThat(totals.get(TableFields.MISSING_FILE_COUNT)).isZero();
        assertThat(totals.get(TableFields.STORED_LIVE_SIZE)).isZero();
        assertThat(totals.get(TableFields.FOREIGN_FILE_COUNT)).isEqualTo(1);
    }

    @Test
    void aYoungFileOfSomebodyElseIsForeignAlready() {
        Row totals = table.create()
                .put("notes/today.csv", new byte[1], NOW)
                .snapshot()
                .table();

        assertThat(totals.get(TableFields.RECLAIMABLE_SIZE)).isZero();
        assertThat(totals.get(TableFields.FOREIGN_FILE_COUNT)).isEqualTo(1);
    }

    @Test
    void deadFilesWithoutASuffixAreTheTablesOwnOnlyIfTheyAreParquet() {
        table.create(remove("removed", removedAt(OLD))).store("removed");
        for (int number = 0; number < 20; number++) {
            table.put("aborted_" + number, PARQUET);
        }
        assertThat(table.snapshot().table())
                .returns(21L, row -> row.get(TableFields.UNREFERENCED_FILE_COUNT))
                .returns(0L, row -> row.get(TableFields.FOREIGN_FILE_COUNT));

        assertThat(table.store("aborted_1").snapshot().table())
                .returns(20L, row -> row.get(TableFields.UNREFERENCED_FILE_COUNT))
                .returns(1L, row -> row.get(TableFields.FOREIGN_FILE_COUNT));
    }

    @Test
    void aWrongSizeStaysAsLoggedAndIsBlamedOnTheLog() {
        Snapshot snapshot =
                table.create(add("a", "'size':16"), add("b")).store("a", "b").snapshot();

        assertThat(snapshot.files()).extracting(DataFile::size).containsExactly(16L, 100L);
        assertThat(snapshot.files()).extracting(DataFile::storedSize).containsExactly(100L, 100L);
        assertThat(snapshot.table().get(TableFields.WRONG_SIZE_FILE_COUNT)).isEqualTo(1);
        assertThat(issues(snapshot)).containsExactly(IssueCode.FILE_SIZE_WRONG);
    }

    @Test
    void anIdentityColumnIsNoted() {
        assertThat(table.create().snapshot().table().get(TableFields.HAS_IDENTITY_COLUMN))
                .isFalse();

        table.commit(1, metadata("", "", field("id", "`long`", "`delta.identity.start`:1")));
        assertThat(table.snapshot().table().get(TableFields.HAS_IDENTITY_COLUMN))
                .isTrue();
    }

    @Test
    void maintenanceIsNoWriteEvenWhenTheWriteHasLeftTheLog() {
        table.create(commitInfo("MERGE", 50), add("a"))
                .commit(1, commitInfo("OPTIMIZE", 9))
                .commit(2, commitInfo("VACUUM END", 1))
                .store("a");
        assertThat(table.snapshot().table().get(TableFields.LAST_WRITE_AT)).isEqualTo(daysAgo(50));

        table.checkpoint(1, PROTOCOL, METADATA, add("a")).delete(logFile(0, "json"));
        assertThat(table.snapshot().table().get(TableFields.LAST_WRITE_AT)).isEqualTo(OLD);
    }
}
