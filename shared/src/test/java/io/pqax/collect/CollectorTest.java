package io.pqax.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.collect.TestRun.Result;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.format.Depth;
import io.pqax.format.FootprintReader;
import io.pqax.format.PqaxTables;
import io.pqax.format.Row;
import io.pqax.format.fields.ChunkFields;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.PartitionFields;
import io.pqax.format.fields.RowGroupFields;
import io.pqax.format.fields.TableFields;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.parquet.LongColumns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectorTest {
    @TempDir
    Path lake;

    @TempDir
    Path scratch;

    private TestRun run;

    @BeforeEach
    void collectTheLake() {
        run = new TestRun(scratch, new Source.Folder(lake));
    }

    @ParameterizedTest
    @CsvSource({
        "SUMMARY,2,Summary,0,0,0",
        "FILES,2,Files,10,0,0",
        "ROW_GROUPS,2,Row groups,10,10,0",
        "COLUMN_CHUNKS,2,Column chunks,10,10,20",
        "COLUMN_CHUNKS,1,Files,10,0,0"
    })
    void theDepthLimitsDetailsAndNotTotals(Depth depth, int level, String kept, int files, int groups, int chunks) {
        tenFiles("t");
        run.options = new CollectOptions(depth, new ReadOptions(level, 0, 30, false), false, 0, Selection.EVERYTHING);

        Result result = run.collect();

        assertThat(result.table("t").get(TableFields.DETAIL_DEPTH)).isEqualTo(kept);
        assertThat(result.table("t").get(TableFields.FILE_COUNT)).isEqualTo(10);
        assertThat(result.table("t").get(TableFields.ROW_COUNT)).isEqualTo(level == 2 ? Long.valueOf(55) : null);
        assertThat(result.rows().rows(FileFields.SCHEMA).size()).isEqualTo(files);
        assertThat(result.rows().rows(RowGroupFields.SCHEMA).size()).isEqualTo(groups);
        assertThat(result.rows().rows(ChunkFields.SCHEMA).size()).isEqualTo(chunks);
    }

    @Test
    void aSampleOfFootersIsEvenlySpacedByAge() {
        tenFiles("t");
        run.options = new CollectOptions(
                Depth.COLUMN_CHUNKS, new ReadOptions(2, 3, 30, false), false, 0, Selection.EVERYTHING);

        Result result = run.collect();

        assertThat(result.values(RowGroupFields.SCHEMA, RowGroupFields.ROW_COUNT))
                .containsExactly(1L, 5L, 10L);
        assertThat(result.table("t").get(TableFields.ROW_COUNT)).isNull();
    }

    @Test
    void aLeafOfNoColumnIsStaleAndAnotherCaseIsNot() {
        byte[] old = LongColumns.file(4, "A", "dropped");
        TestTable.create(lake.resolve("t"))
                .add("old.parquet", old)
                .add("new.parquet", 2)
                .commit();

        Result result = run.collect();

        long dropped =
                result.values(ChunkFields.SCHEMA, ChunkFields.COMPRESSED_SIZE).get(1);
        assertThat(result.table("t").get(TableFields.STALE_COLUMN_SIZE))
                .isEqualTo(dropped)
                .isPositive();
        assertThat(result.table("t").get(TableFields.STALE_FILE_SIZE)).isEqualTo(old.length);
        assertThat(result.values(ColumnFields.SCHEMA, ColumnFields.VALUE_COUNT)).containsExactly(6L, 2L);
        assertThat(result.values(ColumnFields.SCHEMA, ColumnFields.FILE_COUNT_WITHOUT_COLUMN))
                .containsExactly(0L, 1L);
    }

    @Test
    void slicesGiveTheSameTotalsAsOnePiece() {
        tenFiles("t");
        Result whole = run.collect();
        run.options = new CollectOptions(Depth.COLUMN_CHUNKS, ReadOptions.DEFAULT, false, 0, Selection.EVERYTHING, 2);

        Result sliced = run.collect();

        assertThat(sliced.text(PqaxTables.SUMMARY_TABLES)).isEqualTo(whole.text(PqaxTables.SUMMARY_TABLES));
        assertThat(sliced.values(PartitionFields.SCHEMA, PartitionFields.ROW_COUNT))
                .containsExactlyInAnyOrder(25L, 30L);
    }

    @Test
    void theBudgetLowersTheLargestTableAndKeepsItsTotals() {
        tenFiles("large");
        TestTable.simple(lake.resolve("small"));
        Long exact = run.collect().table("large").get(TableFields.COMPRESSED_SIZE);
        run.options = new CollectOptions(Depth.COLUMN_CHUNKS, ReadOptions.DEFAULT, false, 21, Selection.EVERYTHING);

        Result result = run.collect();

        assertThat(result.values(TableFields.SCHEMA, TableFields.DETAIL_DEPTH))
                .containsExactly("Row groups", "Column chunks");
        assertThat(result.rows().rows(ChunkFields.SCHEMA).size()).isEqualTo(2);
        assertThat(result.table("large").get(TableFields.COMPRESSED_SIZE)).isEqualTo(exact);
    }

    @Test
    void aStepDeliveredAgainAfterACommitChangesNothing() {
        TestTable table = tenFiles("t");
        run.options = new CollectOptions(Depth.COLUMN_CHUNKS, ReadOptions.DEFAULT, false, 0, Selection.EVERYTHING, 5);
        StepOutcome found = run.perform(TestRun.DISCOVER);
        StepOutcome sliced = run.perform(found.next().get(0));

        table.add("day=9/late.parquet", 1).commit();
        assertThat(run.perform(TestRun.DISCOVER)).isEqualTo(found);
        assertThat(run.perform(found.next().get(0))).isEqualTo(sliced);
        assertThat(sliced.next())
                .extracting(Step::kind)
                .containsExactly(Step.Kind.READ_SLICE, Step.Kind.READ_SLICE, Step.Kind.FINISH_TABLE);
        for (int delivery = 0; delivery < 2; delivery++) {
            sliced.next().forEach(run::perform);
        }

        Row row = run.assemble().table("t");
        assertThat(row.get(TableFields.SNAPSHOT_ID)).isEqualTo("0");
        assertThat(row.get(TableFields.FOOTER_COUNT)).isEqualTo(10);
    }

    @Test
    void aTableThatNeverFinishedIsAnIssue() {
        tenFiles("done");
        tenFiles("lost");
        run.perform(run.perform(TestRun.DISCOVER).next().get(0).narrowedTo(List.of(0)));

        Result result = run.assemble();

        assertThat(result.collected().tablesRead()).isEqualTo(1);
        assertThat(result.collected().issues()).isEqualTo(Map.of("TableNotRead", 1L));
        assertThat(result.values(TableFields.SCHEMA, TableFields.FILE_COUNT)).containsExactly(10L, null);
    }

    @Test
    void aTableKeepsAHundredIssuesWithMaskedPaths() {
        TestTable table = TestTable.partitioned(lake.resolve("t")).log("s3://bucket/day=4711/far.parquet?sig=4711", 99);
        for (int file = 0; file < 102; file++) {
            table.log("day=4711/" + file + ".parquet", 99);
        }
        table.commit();

        Result result = run.collect();

        assertThat(result.collected().issues())
                .isEqualTo(Map.of("FileOutsideTable", 1L, "FooterNotRead", 99L, "IssuesTruncated", 1L));
        assertThat(result.values(IssueFields.SCHEMA, IssueFields.PATH))
                .startsWith("s3://bucket/day=#0/far.parquet", "day=#0/0.parquet");
        assertThat(result.table("t").get(TableFields.DETAIL_DEPTH)).isEqualTo("Files");
    }

    @Test
    void aColumnOfFilesWithoutRowGroupsHasNoTotals() {
        TestTable.create(lake.resolve("t")).add("empty.parquet", 0).commit();

        Result result = run.collect();

        assertThat(result.table("t").get(TableFields.ROW_GROUP_COUNT)).isZero();
        assertThat(result.values(ColumnFields.SCHEMA, ColumnFields.CHUNK_COUNT)).containsExactly(null, null);
        assertThat(result.values(ColumnFields.SCHEMA, ColumnFields.FILE_COUNT_WITHOUT_COLUMN))
                .containsExactly(0L, 0L);
    }

    @Test
    void aDanglingLinkStopsNothing() throws IOException {
        tenFiles("t");
        Files.createSymbolicLink(lake.resolve("t/link"), lake.resolve("nowhere"));

        assertThat(run.collect().table("t").get(TableFields.FOOTER_COUNT)).isEqualTo(10);
    }

    @Test
    void aWorkFolderThatIsUsedAgainGivesTheNewStateAndItsOwnRequests() {
        TestTable table = tenFiles("t");
        CollectOptions usual = CollectOptions.DEFAULT;
        Collector collector = new Collector(
                new Source.Folder(lake),
                new CollectOptions(usual.depth(), usual.read(), false, usual.chunkBudget(), usual.selection(), 4),
                new Storage(new Traffic(2)),
                run.work(),
                null,
                Clock.systemUTC());
        Path file = scratch.resolve("again.pqax");
        collector.collectAll(file, Collector.Progress.SILENT);
        table.add("day=9/late.parquet", 1).commit();

        assertThat(collector.collectAll(file, Collector.Progress.SILENT).footers())
                .isEqualTo(11);

        try (FootprintReader footprint = FootprintReader.open(file)) {
            assertThat(footprint.manifest().collection().requestCount())
                    .isEqualTo(run.collect().requests());
        }
        assertThat(run.work().children("")).isEmpty();
    }

    @Test
    void theOptionsOfTheFirstStepHoldForTheWholeRun() {
        tenFiles("t");
        Step batch = run.perform(TestRun.DISCOVER).next().get(0);
        run.options =
                new CollectOptions(Depth.SUMMARY, new ReadOptions(1, 0, 30, false), true, 0, Selection.EVERYTHING);

        run.perform(batch);
        Result result = run.assemble();

        assertThat(result.table("t").get(TableFields.FOOTER_COUNT)).isEqualTo(10);
        assertThat(result.values(FileFields.SCHEMA, FileFields.PATH))
                .hasSize(10)
                .allMatch(path -> path.startsWith("day=#"));
    }

    @Test
    void aFolderThatWasOverwrittenLongAfterTheListingIsListedAgain() {
        LocalStore folder = new LocalStore(lake.resolve("t"));
        folder.put("old.parquet", TestTable.parquet(1));
        Step batch = run.perform(TestRun.DISCOVER).next().get(0);
        folder.delete("old.parquet");
        folder.put("new.parquet", TestTable.parquet(5));
        run.now = run.now.plusSeconds(600);

        run.perform(batch);
        Result result = run.assemble();

        assertThat(result.collected().issues()).isEmpty();
        assertThat(result.table("t").get(TableFields.ROW_COUNT)).isEqualTo(5);
    }

    @Test
    void aSliceThatNeverFinishedCostsOnlyItsFooters() {
        tenFiles("t");
        run.options = new CollectOptions(Depth.COLUMN_CHUNKS, ReadOptions.DEFAULT, false, 0, Selection.EVERYTHING, 5);
        List<Step> steps =
                run.perform(run.perform(TestRun.DISCOVER).next().get(0)).next();

        steps.subList(1, 3).forEach(run::perform);
        Result result = run.assemble();

        assertThat(result.table("t").get(TableFields.FILE_COUNT)).isEqualTo(10);
        assertThat(result.collected().issues().get("FooterNotRead"))
                .isEqualTo(10 - result.collected().footers())
                .isBetween(1L, 9L);
    }

    @Test
    void smallTablesShareAStepAndALargeOneHasItsOwn() {
        for (String name : List.of("a", "b", "z")) {
            TestTable.simple(lake.resolve(name));
        }
        TestTable large = TestTable.simple(lake.resolve("large"));
        IntStream.range(0, 2_000).forEach(file -> large.store().put("dead/" + file, new byte[0]));

        assertThat(run.perform(TestRun.DISCOVER).next())
                .extracting(Step::number)
                .containsExactly(3, 1);
    }

    /** File n has n rows, and lies in the partition of its parity. */
    private TestTable tenFiles(String name) {
        TestTable table = TestTable.partitioned(lake.resolve(name));
        for (int file = 1; file <= 10; file++) {
            table.add("day=" + file % 2 + "/" + file + ".parquet", file);
        }
        return table.commit();
    }
}
