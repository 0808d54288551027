package io.pqax.table.internal.delta;

import static io.pqax.table.internal.delta.MemoryTable.issues;
import static io.pqax.table.internal.delta.MemoryTable.livePaths;
import static io.pqax.table.internal.delta.TestLog.METADATA;
import static io.pqax.table.internal.delta.TestLog.OLD;
import static io.pqax.table.internal.delta.TestLog.PROTOCOL;
import static io.pqax.table.internal.delta.TestLog.add;
import static io.pqax.table.internal.delta.TestLog.field;
import static io.pqax.table.internal.delta.TestLog.inlineVector;
import static io.pqax.table.internal.delta.TestLog.json;
import static io.pqax.table.internal.delta.TestLog.metadata;
import static io.pqax.table.internal.delta.TestLog.remove;
import static io.pqax.table.internal.delta.TestLog.removedAt;
import static io.pqax.table.internal.delta.TestLog.rows;
import static io.pqax.table.internal.delta.TestLog.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Partition;
import io.pqax.table.internal.Snapshot;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTest {
    private final MemoryTable table = new MemoryTable();

    @Test
    void aLoggedPathIsDecodedOnceAndKeepsItsPlus() {
        String[] stored = {"org=%40X%40/a+b.parquet", "at=2024-01-01 10%3A00/é.parquet", "at=10:00/100%.parquet"};
        Snapshot snapshot = table.store(stored)
                .create(
                        add("org=%2540X%2540/a+b.parquet"),
                        add("at=2024-01-01%2010%253A00/%C3%A9.parquet"),
                        add("at=10:00/100%.parquet"))
                .snapshot();

        assertThat(livePaths(snapshot)).containsExactlyInAnyOrder(stored);
        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_SIZE)).isZero();
        assertThat(table.requests()).containsExactly("0.json");
    }

    @Test
    void anAddWithAVectorOutlivesTheRemoveWithoutOneThatFollowsIt() {
        Snapshot snapshot = table.store("a.parquet")
                .create(add("a.parquet"))
                .commit(1, add("a.parquet", inlineVector(2)), remove("a.parquet", removedAt(OLD)))
                .snapshot();

        assertThat(snapshot.files())
                .extracting(DataFile::path, DataFile::deletedRowCount, DataFile::deletionVectorSize)
                .containsExactly(tuple("a.parquet", 2L, 34L));
        assertThat(snapshot.table().get(TableFields.NON_LIVE_FILE_COUNT)).isZero();
        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_FILE_COUNT)).isZero();
    }

    @Test
    void twoLiveAddsOfOnePathCountOnceAndAreAnIssue() {
        Snapshot snapshot = table.store("a.parquet", "dead.parquet")
                .create(add("a.parquet", inlineVector(1)))
                .commit(1, remove("a.parquet"), add("a.parquet", inlineVector(2)))
                .snapshot();

        assertThat(snapshot.files()).extracting(DataFile::deletedRowCount).containsExactly(2L);
        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_LOG_INCONSISTENT);
        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_SIZE)).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"file:/else/p%20q", "file:///else/p q", "file://localhost/else/p%20q"})
    void aFileRemovedUnderAnotherSpellingIsOnePathAndRemoved(String spelling) {
        Snapshot snapshot = new MemoryTable("/lake/t")
                .create(add("/else/p%20q"))
                .commit(1, remove(spelling))
                .snapshot();

        assertThat(snapshot.files()).isEmpty();
        assertThat(snapshot.table().get(TableFields.NON_LIVE_FILE_COUNT)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "/lake/t, ./d/f.parquet",
        "/lake/t, file:/lake/t/d/f.parquet",
        "/lake/t, ../t/d//f.parquet",
        MemoryTable.LOCATION + ", /sales/d/f.parquet",
        MemoryTable.LOCATION + ", wasbs://lake@account.blob.core.windows.net/sales/d/f.parquet",
        MemoryTable.LOCATION + ", https://account.blob.core.windows.net/lake/sales/d/f.parquet"
    })
    void anySpellingOfAPathInsideTheTableFindsTheFile(String location, String logged) {
        Snapshot snapshot = new MemoryTable(location)
                .store("d/f.parquet")
                .create(add(logged))
                .snapshot();

        assertThat(snapshot.files())
                .extracting(DataFile::path, DataFile::loggedPath, DataFile::isOutside)
                .containsExactly(tuple("d/f.parquet", logged, false));
        assertThat(snapshot.table().get(TableFields.UNREFERENCED_FILE_COUNT)).isZero();
    }

    @Test
    void pathsElsewhereAreOutsideAndLoseTheirSecrets() {
        Snapshot snapshot = table.create(add("https://me:secret@else.example/f.parquet?sig=secret"), add("../other/g"))
                .snapshot();

        assertThat(snapshot.files())
                .allMatch(DataFile::isOutside)
                .noneMatch(file -> file.toString().contains("secret"));
        assertThat(livePaths(snapshot)).contains("https://else.example/f.parquet");
        assertThat(snapshot.table().get(TableFields.OUTSIDE_FILE_COUNT)).isEqualTo(2);
        assertThat(table.requests()).containsExactly("0.json");
    }

    @Test
    void aRemoveTakesWhatItLacksFromOlderActions() {
        Row totals = table.create(add("a"), add("b"))
                .commit(1, remove("a", removedAt(10)), remove("b", removedAt(20), "'size':7"))
                .commit(2, remove("b"))
                .snapshot()
                .table();

        assertThat(totals.get(TableFields.NON_LIVE_FILE_SIZE)).isEqualTo(107);
        assertThat(totals.get(TableFields.NON_LIVE_OLDEST_REMOVED_AT)).isEqualTo(10);
        assertThat(totals.get(TableFields.NON_LIVE_NEWEST_REMOVED_AT)).isEqualTo(20);
        assertThat(table.commit(3, remove("never")).snapshot().table().get(TableFields.NON_LIVE_FILE_SIZE))
                .isNull();
    }

    @Test
    void countsPassThirtyTwoBits() {
        Snapshot snapshot = table.create(add("a", rows(3_000_000_000L), vector("i", "x", 0, 2_500_000_000L)))
                .snapshot();

        assertThat(snapshot.files())
                .extracting(DataFile::rowCount, DataFile::deletedRowCount)
                .containsExactly(tuple(3_000_000_000L, 2_500_000_000L));
    }

    @Test
    void anEmptyPartitionValueIsNull() {
        Snapshot snapshot = table.create(
                        metadata("'id'", "", field("id")),
                        add("a", "'partitionValues':{'id':''}"),
                        add("b", "'partitionValues':{'id':null}"))
                .snapshot();

        assertThat(snapshot.files())
                .extracting(DataFile::partition)
                .containsOnly(new Partition(1, Collections.singletonList(null)));
    }

    @Test
    void aPartitionValueIsFoundUnderTheSpellingOfTheSchemaOrOfThePartitionColumns() {
        Snapshot snapshot = table.create(
                        metadata("'DAY'", "", field("Day")),
                        add("a", "'partitionValues':{'Day':'1'}"),
                        add("b", "'partitionValues':{'DAY':'1'}"))
                .snapshot();

        assertThat(snapshot.files()).extracting(DataFile::partition).containsOnly(new Partition(1, List.of("1")));
    }

    @Test
    void nullsAreTotalledOnlyWhereEveryLiveFileCountsThem() {
        Snapshot snapshot = table.create(
                        metadata("", "", field("id"), field("price")),
                        add("a", "'stats':'{`minValues`:{`price`:NaN},`nullCount`:{`id`:1,`price`:2}}'"),
                        add("b", "'stats':'{`nullCount`:{`price`:{`x`:1},`id`:4}}'"),
                        add("gone"))
                .commit(1, remove("gone"))
                .snapshot();

        assertThat(snapshot.rows().rows(ColumnFields.SCHEMA))
                .extracting(column -> column.get(ColumnFields.NULL_COUNT))
                .containsExactly(5L, null);
        assertThat(snapshot.table().get(TableFields.COLUMN_TOTALS_SOURCE)).isEqualTo("Table format");
    }

    @Test
    void boundsAreNeverDecodedAndDamagedStatisticsLeaveTheSize() {
        Snapshot snapshot = table.create(
                        add("a", "'stats':'{`minValues`:{`id`:1e999999999999,`d`:`x.y`},`numRecords`:3}'"),
                        add("b", "'stats':'{`numRecords`:3,secret'"))
                .snapshot();

        assertThat(snapshot.files())
                .extracting(DataFile::size, DataFile::rowCount)
                .containsExactly(tuple(100L, 3L), tuple(100L, Unknown.UNKNOWN));
        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_STATS_NOT_PARSED);
    }

    @Test
    void filesComeOldestFirstWithTheirTags() {
        Snapshot snapshot = table.create(
                        add("c", "'tags':{'vorder':'TRUE'}"),
                        add("b", "'clusteringProvider':'liquid'"),
                        add("z", "'modificationTime':5", "'tags':{'VORDER':'false'}"))
                .snapshot();

        assertThat(snapshot.files())
                .extracting(DataFile::path, DataFile::isVOrdered, DataFile::clusteringProvider)
                .containsExactly(tuple("z", false, null), tuple("b", null, "liquid"), tuple("c", true, null));
    }

    @Test
    void sharedActionsGiveFilesButNothingThatTakesALog() {
        byte[] actions = json(PROTOCOL + METADATA + add("a", rows(4))).getBytes(StandardCharsets.UTF_8);

        Snapshot snapshot = DeltaTable.fromActions(actions, ReadOptions.DEFAULT);

        assertThat(snapshot.files()).extracting(DataFile::rowCount).containsExactly(4L);
        assertThat(snapshot.table().get(TableFields.NON_LIVE_FILE_COUNT)).isNull();
    }
}
