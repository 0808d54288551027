package io.pqax.table.internal.delta;

import static io.pqax.table.internal.delta.MemoryTable.issues;
import static io.pqax.table.internal.delta.MemoryTable.livePaths;
import static io.pqax.table.internal.delta.MemoryTable.logFile;
import static io.pqax.table.internal.delta.TestLog.METADATA;
import static io.pqax.table.internal.delta.TestLog.OLD;
import static io.pqax.table.internal.delta.TestLog.PROTOCOL;
import static io.pqax.table.internal.delta.TestLog.add;
import static io.pqax.table.internal.delta.TestLog.remove;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.StorageException;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogTest {
    private static final String HINT = "_delta_log/_last_checkpoint";
    private static final String UUID = "80a083e8-7026-4e79-81be-64bd76c43a11";

    private final MemoryTable table = new MemoryTable();

    /** Commits 0 to {@code last}, each adding the file named after it. */
    private MemoryTable appendUpTo(int last) {
        table.create(add("f0"));
        for (int version = 1; version <= last; version++) {
            table.commit(version, add("f" + version));
        }
        return table;
    }

    private static String[] stateAt(int version) {
        return Stream.concat(
                        Stream.of(PROTOCOL, METADATA),
                        IntStream.rangeClosed(0, version).mapToObj(file -> add("f" + file)))
                .toArray(String[]::new);
    }

    private static String part(int version, int part) {
        return logFile(version, "checkpoint.%010d.%010d.parquet".formatted(part, 2));
    }

    @ParameterizedTest
    @CsvSource({"0, 101", "30, 101", "50, 96"})
    void theCommitLimitReachesBackPastThoseThatTheStateNeeds(int limit, int oldest) {
        appendUpTo(145).checkpoint(100, stateAt(100));

        Snapshot snapshot = table.snapshot(table.listing(), new ReadOptions(2, 0, limit, false), ParseCache.OFF);

        assertThat(snapshot.files()).hasSize(146);
        assertThat(snapshot.table().get(TableFields.COMMITS_READ)).isEqualTo(146 - oldest);
        assertThat(table.requests())
                .hasSize(147 - oldest)
                .contains("100.checkpoint.parquet", oldest + ".json")
                .doesNotContain((oldest - 1) + ".json");
    }

    @Test
    void aCheckpointWithoutOneOfItsPartsGivesWayToAnOlderWholeOne() {
        Snapshot snapshot = table.put(part(1, 1), TestCheckpoint.of(PROTOCOL, add("f0")))
                .put(part(1, 2), TestCheckpoint.of(METADATA, add("f1")))
                .commit(2, add("f2"))
                .put(part(2, 2), TestCheckpoint.of(METADATA))
                .text(HINT, "{'version':2,'parts':2}")
                .snapshot();

        assertThat(livePaths(snapshot)).containsExactly("f0", "f1", "f2");
        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_CHECKPOINT_MISSING);
        assertThat(table.requests()).noneMatch(name -> name.startsWith("2.checkpoint"));
    }

    @Test
    void anEmptyHintAndOneCheckpointWithoutCommitsGiveTheWholeTable() {
        Snapshot snapshot = table.checkpoint(7, stateAt(1)).text(HINT).snapshot();

        assertThat(livePaths(snapshot)).containsExactly("f0", "f1");
        assertThat(snapshot.rows().rows(ColumnFields.SCHEMA)).hasSize(1);
        assertThat(snapshot.table().get(TableFields.SNAPSHOT_ID)).isEqualTo("7");
        assertThat(snapshot.issues()).isEmpty();
        assertThat(table.requests()).containsExactly("7.checkpoint.parquet");
    }

    @Test
    void aListingThatEndsBeforeTheHintIsAnIssueAndFreesNothing() {
        Snapshot snapshot =
                table.create().store("f9.parquet").text(HINT, "{'version':9}").snapshot();

        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_CHECKPOINT_MISSING);
        assertThat(snapshot.table().get(TableFields.RECLAIMABLE_SIZE)).isNull();
    }

    @Test
    void aFolderWithoutALogIsAnIssueAndCostsNoRequest() {
        Snapshot snapshot = table.store("f.parquet").snapshot();

        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_LOG_MISSING);
        assertThat(snapshot.files()).isNull();
        assertThat(table.requests()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"checkpoint.parquet", "checkpoint." + UUID + ".parquet", "checkpoint." + UUID + ".json"})
    void aV2CheckpointIsReadWithItsOwnSidecarsUnderAnyName(String name) {
        String[] actions = {PROTOCOL, METADATA, "{'sidecar':{'path':'s%201.parquet'}}"};
        table.put("_delta_log/_sidecars/s 1.parquet", TestCheckpoint.of(add("f0")))
                .put("_delta_log/_sidecars/old.parquet", TestCheckpoint.of(add("old")));
        if (name.endsWith(".json")) {
            table.text(logFile(3, name), actions);
        } else {
            table.put(logFile(3, name), TestCheckpoint.of(actions));
        }

        Snapshot snapshot = table.snapshot();

        assertThat(livePaths(snapshot)).containsExactly("f0");
        assertThat(snapshot.table().get(TableFields.METADATA_FILE_COUNT)).isEqualTo(3);
        assertThat(table.requests()).containsExactly("3." + name, "_sidecars/s 1.parquet");
    }

    @Test
    void anUnreadableCheckpointGivesWayToTheCommitsFromZero() {
        Snapshot snapshot = appendUpTo(2)
                .text(logFile(1, "checkpoint.parquet"), "damaged, secret")
                .snapshot();

        assertThat(livePaths(snapshot)).containsExactly("f0", "f1", "f2");
        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_CHECKPOINT_NOT_READ);
    }

    @Test
    void anUnreadableCheckpointGivesWayToAnOlderOneWhenCommitZeroIsGone() {
        appendUpTo(3).delete(logFile(0, "json")).checkpoint(1, stateAt(1)).text(logFile(3, "checkpoint.parquet"));

        Snapshot snapshot = table.snapshot();

        assertThat(livePaths(snapshot)).containsExactly("f0", "f1", "f2", "f3");
        assertThat(snapshot.table().get(TableFields.DELTA)).containsEntry("checkpointVersion", 1L);
        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_CHECKPOINT_NOT_READ);
        assertThat(table.delete(logFile(2, "json")).snapshot().files()).isNull();
    }

    @Test
    void aCheckpointWithoutItsSidecarLeavesTheFilesUnknown() {
        Snapshot snapshot = table.checkpoint(1, PROTOCOL, METADATA, "{'sidecar':{'path':'gone.parquet'}}")
                .snapshot();

        assertThat(snapshot.files()).isNull();
        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_CHECKPOINT_NOT_READ);
    }

    @Test
    void overlappingCompactedLogsAreReadOnlyWhereCommitsAreGone() {
        appendUpTo(4)
                .commit(3, remove("f1"))
                .text(logFile(1, "%020d.compacted.json".formatted(2)), add("f1"), add("f2"))
                .text(logFile(1, "%020d.compacted.json".formatted(3)), remove("f1"), add("f2"));

        assertThat(livePaths(table.snapshot())).containsExactly("f0", "f2", "f4");
        assertThat(table.requests()).noneMatch(name -> name.contains("compacted"));

        Snapshot snapshot = table.delete(logFile(2, "json")).snapshot();

        assertThat(livePaths(snapshot)).containsExactly("f0", "f2", "f4");
        assertThat(snapshot.issues()).isEmpty();
        assertThat(table.requests())
                .filteredOn(name -> name.contains("compacted"))
                .hasSize(1);
    }

    @Test
    void layoutAndUnknownActionsAndStrayFilesAreNoIssue() {
        Snapshot snapshot = table.commit(
                        0, "\uFEFF" + PROTOCOL + "\r", "", METADATA, "{'new':{'add':[1]}}", "{'add':null}")
                .commit(1, add("f", "'new':[{}]").replace(",", ",\n  "))
                .text("_delta_log/._00000000000000000002.json", "junk")
                .text(logFile(1, "crc"), "junk")
                .text("_delta_log/other/00000000000000000002.json", "junk")
                .snapshot();

        assertThat(livePaths(snapshot)).containsExactly("f");
        assertThat(snapshot.issues()).isEmpty();
        assertThat(snapshot.table().get(TableFields.METADATA_FILE_COUNT)).isEqualTo(4);
        assertThat(table.requests()).containsExactlyInAnyOrder("0.json", "1.json");
    }

    @Test
    void aGapLeavesTheFilesAndDomainsUnknownButNotTheColumns() {
        Snapshot snapshot = appendUpTo(2).delete(logFile(1, "json")).snapshot();

        assertThat(snapshot.files()).isNull();
        assertThat(issues(snapshot)).containsExactly(IssueCode.DELTA_LOG_INCOMPLETE);
        assertThat(snapshot.table().get(TableFields.DELTA)).doesNotContainKey("domains");
        assertThat(snapshot.rows().rows(ColumnFields.SCHEMA)).hasSize(1);
    }

    @Test
    void aDeniedCommitIsAnIssueAndMattersOnlyIfTheStateNeedsIt() {
        appendUpTo(2).fail(logFile(1, "json"), StorageException.Reason.DENIED);
        assertThat(table.snapshot().files()).isNull();

        Snapshot snapshot = table.checkpoint(1, stateAt(1)).snapshot();

        assertThat(snapshot.files()).hasSize(3);
        assertThat(issues(snapshot)).containsExactly(IssueCode.ACCESS_DENIED);
        assertThat(snapshot.table().get(TableFields.COMMITS_READ)).isEqualTo(2);
    }

    @Test
    void aLogCleanedUpAfterItWasListedIsListedAgain() {
        Listing before = appendUpTo(1).store("f0", "f1", "dead.parquet").listing();
        table.commit(2, add("f2")).checkpoint(2, stateAt(2)).delete(logFile(0, "json"));

        Snapshot snapshot = table.snapshot(before, ReadOptions.DEFAULT, ParseCache.OFF);

        assertThat(snapshot.table().get(TableFields.SNAPSHOT_ID)).isEqualTo("2");
        assertThat(livePaths(snapshot)).containsExactly("f0", "f1", "f2");
        assertThat(snapshot.issues()).isEmpty();
        assertThat(table.requests()).containsOnlyOnce("list");
    }

    @Test
    void aCheckpointAndACleanUpAfterTheListingAreNoIssue() {
        Listing before = appendUpTo(2)
                .checkpoint(1, stateAt(1))
                .text(HINT, "{'version':1}")
                .listing();
        table.commit(3).checkpoint(3, stateAt(2)).text(HINT, "{'version':3}").delete(logFile(0, "json"));

        Snapshot snapshot = table.snapshot(before, ReadOptions.DEFAULT, ParseCache.OFF);

        assertThat(snapshot.table().get(TableFields.SNAPSHOT_ID)).isEqualTo("2");
        assertThat(snapshot.issues()).isEmpty();
    }

    @Test
    void aCommitIsTimedByItsOwnTimestampElseItsInfoElseItsFile() {
        Snapshot snapshot = table.create("{'commitInfo':{'timestamp':1,'inCommitTimestamp':2}}")
                .commit(1, add("f"), "{'commitInfo':{'timestamp':3,'operationMetrics':{'a':1,'b':{'c':[1,2]}}}}")
                .commit(2)
                .snapshot();

        assertThat(snapshot.rows().rows(CommitFields.SCHEMA))
                .extracting(row -> row.get(CommitFields.TIMESTAMP), row -> row.get(CommitFields.METRICS))
                .containsExactly(
                        tuple(2L, Map.of()), tuple(3L, Map.of("a", "1", "b", "{\"c\": [1, 2]}")), tuple(OLD, null));
    }
}
