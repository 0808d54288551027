package io.pqax.collect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.collect.TestRun.Result;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.format.Depth;
import io.pqax.format.PqaxTables;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.TableFields;
import io.pqax.storage.DfsServer;
import io.pqax.storage.Entry;
import io.pqax.storage.LocalStore;
import io.pqax.table.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheTest {
    /** The workspace, its item, Tables, the table and its log. */
    private static final int LISTING = 5;

    @TempDir
    Path root;

    @TempDir
    Path scratch;

    private final List<String> warnings = new ArrayList<>();
    private Path tables;
    private LocalStore store;
    private TestRun run;

    @BeforeEach
    void collectWithACache() {
        tables = root.resolve("w/A.Lakehouse/Tables");
        store = new LocalStore(scratch.resolve("cache"));
        run = new TestRun(scratch, new Source.Local(root.resolve("w"), List.of()));
        run.now = Instant.now();
        run.cache = new Cache(store, "secret", warnings::add);
    }

    @Test
    void anUnchangedTableCostsItsListingAndAChangedOneWhatIsNew() {
        TestTable table = TestTable.simple(tables.resolve("t"));
        assertThat(run.collect().requests()).isEqualTo(LISTING + 2);
        assertThat(run.collect().requests()).isEqualTo(LISTING);

        table.add("two.parquet", 5).commit();

        Result changed = run.collect();
        assertThat(changed.requests()).isEqualTo(LISTING + 2);
        assertThat(changed.table("t").get(TableFields.ROW_COUNT)).isEqualTo(8);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, CollectOptions.FILES_PER_SLICE})
    void anUnchangedTableIsNotWorkedOutAgainAndWritesNoPack(int filesPerSlice) {
        TestTable.simple(tables.resolve("t")).add("two.parquet", 5).commit();
        run.options = new CollectOptions(
                Depth.COLUMN_CHUNKS, ReadOptions.DEFAULT, false, 0, Selection.EVERYTHING, filesPerSlice);
        run.now = run.now.plusSeconds(60);
        run.collect();
        List<Entry> kept = cacheFiles().stream()
                .filter(file -> !file.name().equals("index"))
                .toList();
        run.now = run.now.plus(Duration.ofDays(1));

        StepOutcome batch = run.perform(run.perform(TestRun.DISCOVER).next().get(0));
        Result reused = run.assemble();

        assertThat(batch).isEqualTo(StepOutcome.done(1, List.of()));
        assertThat(cacheFiles()).containsAll(kept);
        run.cache = null;
        assertThat(reused.text(PqaxTables.TABLES)).isEqualTo(run.collect().text(PqaxTables.TABLES));
    }

    @Test
    void bytesLeaveTheRetentionAlthoughTheListingIsUnchanged() {
        TestTable.simple(tables.resolve("t")).remove("one.parquet").commit();
        run.now = run.now.plusSeconds(60);
        assertThat(run.collect().table("t").get(TableFields.RECLAIMABLE_FILE_COUNT))
                .isZero();

        run.now = run.now.plus(Duration.ofHours(2));
        Result later = run.collect();

        assertThat(later.table("t").get(TableFields.RECLAIMABLE_FILE_COUNT)).isEqualTo(1);
        assertThat(later.requests()).isEqualTo(LISTING);
    }

    @Test
    void otherOptionsGiveAnotherResultFromTheSameParsedFiles() {
        TestTable.partitioned(tables.resolve("t")).add("day=7/x.parquet", 1).commit();
        run.now = run.now.plusSeconds(60);
        run.options = new CollectOptions(Depth.FILES, ReadOptions.DEFAULT, true, 0, Selection.EVERYTHING);
        run.collect();

        run.options = CollectOptions.DEFAULT;
        Result masked = run.collect();

        assertThat(masked.values(FileFields.SCHEMA, FileFields.PATH)).containsExactly("day=#0/x.parquet");
        assertThat(masked.requests()).isEqualTo(LISTING + 1);
    }

    @Test
    void manyTablesShareAFewFilesAndKeepThemWhenTheirBatchesShift() throws IOException {
        IntStream.range(0, 401).forEach(table -> TestTable.simple(tables.resolve("t" + table)));
        try (DfsServer server = new DfsServer(root)) {
            TestRun served = new TestRun(scratch, new Source.Workspace(server.endpoint(), "w", List.of()));
            served.cache = run.cache;
            served.collect();
            assertThat(cacheFiles()).hasSize(3);
            TestTable.simple(tables.resolve("a_new_first"));

            for (long reads : new long[] {2, 0}) {
                server.takeCounts();
                assertThat(served.collect().collected().footers()).isEqualTo(402);
                assertThat(server.takeCounts())
                        .containsEntry("reads", reads)
                        .hasEntrySatisfying(
                                "listings", count -> assertThat(count).isLessThan(10));
            }
            assertThat(cacheFiles()).hasSize(3);
        }
    }

    @Test
    void collectionsOfDifferentItemsKeepEachOthersEntries() {
        TestTable.simple(tables.resolve("t"));
        TestTable.simple(root.resolve("w/B.Lakehouse/Tables/t"));
        List<Long> requests = new ArrayList<>();

        for (String item : List.of("A.Lakehouse", "B.Lakehouse", "A.Lakehouse")) {
            TestRun one = new TestRun(scratch, new Source.Local(root.resolve("w"), List.of(item)));
            one.cache = run.cache;
            requests.add(one.collect().requests());
        }

        assertThat(requests.get(2)).isEqualTo(requests.get(0) - 2);
    }

    @Test
    void aFileReplacedByOneOfTheSameSizeIsReadAgain() {
        TestTable table = TestTable.simple(tables.resolve("t"));
        run.collect();

        table.store().put("one.parquet", new byte[TestTable.parquet(3).length]);

        assertThat(run.collect().collected().issues()).containsOnlyKeys("FooterInvalid");
    }

    @Test
    void copiesWithOneTableIdStaySeparateTables() {
        TestTable.create(tables.resolve("first/t")).add("one.parquet", 3).commit();
        TestTable.create(tables.resolve("second/t")).add("one.parquet", 5).commit();

        for (Result result : List.of(run.collect(), run.collect())) {
            assertThat(result.values(TableFields.SCHEMA, TableFields.TABLE_ID)).containsExactly("t", "t");
            assertThat(result.values(TableFields.SCHEMA, TableFields.ROW_COUNT)).containsExactly(3L, 5L);
        }
    }

    @Test
    void damageOrAnotherSecretIsAMiss() {
        TestTable.simple(tables.resolve("t"));
        Result cold = run.collect();
        for (Entry file : cacheFiles()) {
            byte[] bytes = store.read(file.path());
            bytes[bytes.length / 2] ^= 1;
            store.put(file.path(), bytes);
        }

        Result damaged = run.collect();
        run.cache = new Cache(store, "another", warnings::add);

        assertThat(damaged.text(PqaxTables.TABLES)).isEqualTo(cold.text(PqaxTables.TABLES));
        assertThat(damaged.requests())
                .isEqualTo(cold.requests())
                .isEqualTo(run.collect().requests());
    }

    @Test
    void itShowsNoPathOrValue() {
        TestTable.partitioned(tables.resolve("orders"))
                .add("day=47114711/x.parquet", 1)
                .commit();
        run.collect();

        assertThat(cacheFiles())
                .hasSize(2)
                .allSatisfy(file -> assertThat(file.path() + new String(store.read(file.path()), ISO_8859_1))
                        .doesNotContain("47114711", "orders", "parquet"));
    }

    @Test
    void aDroppedTableLeavesItButNotThroughANarrowedRun() {
        TestTable.simple(tables.resolve("kept"));
        TestTable dropped = TestTable.simple(tables.resolve("dropped"));
        run.collect();
        dropped.store().deleteFolder("");

        List<Entry> both = cacheFiles();

        run.selecting(Selection.EVERYTHING.narrowedTo(List.of("kept"))).collect();
        assertThat(cacheFiles()).containsExactlyInAnyOrderElementsOf(both);

        assertThat(run.selecting(Selection.EVERYTHING).collect().requests()).isEqualTo(LISTING);
        assertThat(cacheFiles()).hasSize(2).doesNotContainAnyElementsOf(both);
        assertThat(Entry.totalSize(cacheFiles())).isLessThan(Entry.totalSize(both));
    }

    @Test
    void aSourceThatNobodyCollectsLeavesItButOtherFoldersStay() {
        TestTable.simple(tables.resolve("t"));
        run.collect();
        store.put("0123456789abcdef0123456789abcdef/mine", new byte[1]);
        TestTable.simple(root.resolve("other/B.Lakehouse/Tables/t"));
        TestRun other = new TestRun(scratch, new Source.Local(root.resolve("other"), List.of()));
        other.cache = run.cache;
        other.now = run.now.plus(Duration.ofDays(41));

        other.collect();

        assertThat(cacheFiles()).hasSize(3).anyMatch(file -> file.name().equals("mine"));
    }

    @Test
    void aCacheThatCannotBeWrittenFailsNothing() throws IOException {
        TestTable.simple(tables.resolve("t"));
        Files.createFile(scratch.resolve("cache"));

        assertThat(run.collect().collected().issues()).isEmpty();
        assertThat(warnings).hasSize(1).allMatch(warning -> warning.startsWith("The cache could not be updated"));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void cachedAndColdFootprintsAreEqualOverARandomHistory(long seed) throws IOException {
        TestTable.simple(tables.resolve("steady"));
        History history = new History(tables.resolve("t"), new Random(seed));
        try (DfsServer server = new DfsServer(root)) {
            Source source = new Source.Workspace(server.endpoint(), "w", List.of());
            TestRun cached = new TestRun(scratch, source);
            TestRun cold = new TestRun(scratch, source);
            cached.cache = run.cache;
            Instant now = Instant.now();
            for (int night = 0; night < 10; night++) {
                history.change();
                // A night of denials must leave nothing in the cache that outlasts them.
                server.set("deny", history.denial());
                cached.collect();
                server.set("deny", "");
                now = now.plus(Duration.ofMinutes(10));
                cached.now = now;
                cold.now = now;

                assertThat(cached.collect().text(PqaxTables.TABLES))
                        .as("night %d", night)
                        .isEqualTo(cold.collect().text(PqaxTables.TABLES));
            }
        }
    }

    private List<Entry> cacheFiles() {
        List<Entry> files = new ArrayList<>();
        store.walk("", files::add);
        files.removeIf(file -> file.name().equals("last-used"));
        return files;
    }

    /** What happens to a table from night to night. File names come round again when it is recreated. */
    private static final class History {
        private final Path folder;
        private final Random random;
        private final List<String> live = new ArrayList<>();
        private final List<String> dead = new ArrayList<>();
        private TestTable table;
        private int names;

        History(Path folder, Random random) {
            this.folder = folder;
            this.random = random;
            recreate();
        }

        void change() {
            switch (random.nextInt(8)) {
                case 0 -> recreate();
                case 1 -> remove(Math.min(1, live.size()));
                case 2 -> {
                    remove(live.size());
                    append();
                }
                case 3 -> {
                    dead.forEach(table.store()::delete);
                    dead.clear();
                }
                case 4 -> {
                    dead.forEach(
                            path -> table.log(path, table.store().describe(path).size()));
                    live.addAll(dead);
                    dead.clear();
                }
                case 5 -> {
                    return;
                }
                default -> append();
            }
            table.commit();
        }

        String denial() {
            return List.of("", "Tables/t/day", "Tables/t/_delta_log/.*json", "Tables/t")
                    .get(random.nextInt(4));
        }

        private void recreate() {
            new LocalStore(folder).deleteFolder("");
            table = TestTable.partitioned(folder);
            live.clear();
            dead.clear();
            names = 0;
            append();
        }

        private void append() {
            String path = "day=" + names % 3 + "/" + names++ + ".parquet";
            table.add(path, 1 + random.nextInt(10));
            live.add(path);
        }

        private void remove(int count) {
            List<String> removed = live.subList(0, count);
            removed.forEach(table::remove);
            dead.addAll(removed);
            removed.clear();
        }
    }
}
