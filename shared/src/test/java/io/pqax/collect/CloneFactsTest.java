package io.pqax.collect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.collect.TestRun.Result;
import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CloneFactsTest {
    private static final String WORKSPACE_ID = "11111111-1111-1111-1111-111111111111";
    private static final String ITEM_ID = "22222222-2222-2222-2222-222222222222";
    private static final long SIZE = TestTable.parquet(1).length;

    @TempDir
    Path lake;

    @TempDir
    Path scratch;

    private TestRun run;

    @BeforeEach
    void collectTheLake() {
        run = new TestRun(scratch, new Source.Folder(lake));
    }

    @Test
    void filesThatACloneUsesAreNotReclaimableInItsSourceButAreInACopy() {
        withDeadFiles("source");
        withDeadFiles("copy");
        cloneOf("clone", "file:" + lake.resolve("source/used.parquet"));

        Result result = run.collect();

        Row source = result.table("source");
        assertThat(source.get(TableFields.RECLAIMABLE_SIZE)).isEqualTo(TestTable.parquet(2).length);
        assertThat(source.get(TableFields.CLONED_FILE_COUNT)).isEqualTo(1);
        assertThat(source.get(TableFields.NEEDED_BY))
                .containsExactly(result.table("clone").id());
        assertThat(result.table("copy").get(TableFields.RECLAIMABLE_FILE_COUNT)).isEqualTo(2);
        assertThat(result.values(TableFields.SCHEMA, TableFields.NEEDED_FILE_COUNT))
                .containsExactly(0L, 0L, 1L);
        assertThat(result.table("clone").get(TableFields.NEEDS_FOLDERS)).isNull();
    }

    @Test
    void aFileThatLeavesTheRetentionLaterIsNeededAlready() {
        withDeadFiles("source");
        cloneOf("clone", "file:" + lake.resolve("source/used.parquet"));
        run.now = Instant.ofEpochMilli(TestTable.START + 60_000);

        Row source = run.collect().table("source");

        assertThat(source.get(TableFields.RECLAIMABLE_FILE_COUNT)).isZero();
        assertThat(source.get(TableFields.NEEDED_FILE_COUNT)).isEqualTo(1);
    }

    @Test
    void aFileThatOnlyAnOlderVersionOfTheCloneHasIsNeeded() {
        withDeadFiles("source");
        String used = "file:" + lake.resolve("source/used.parquet");
        cloneOf("clone", used).remove(used).add("own.parquet", 1).commit();
        run.now = Instant.ofEpochMilli(TestTable.START + 60_000);

        assertThat(run.collect().table("source").get(TableFields.NEEDED_FILE_COUNT))
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"outer/backup", "outer/_backup", "outer/middle/backup", "source/_backup"})
    void aCloneInsideAnotherTableProtectsItsFiles(String place) {
        withDeadFiles("source");
        TestTable.simple(lake.resolve("outer"));
        TestTable.simple(lake.resolve("outer/middle"));
        assertThat(run.collect().table("source").get(TableFields.NEEDED_FILE_COUNT))
                .isZero();
        TestTable clone = cloneOf(place, "file:" + lake.resolve("source/used.parquet"));

        assertThat(run.collect().table("source").get(TableFields.CLONED_SIZE)).isEqualTo(SIZE);

        clone.store().put("_delta_log/00000000000000000000.json", "{".getBytes(UTF_8));
        assertThat(run.collect().table(place.split("/", -1)[0]).get(TableFields.MAY_BE_CLONE))
                .isTrue();
    }

    @Test
    void aLiveFileNamesItsCloneAndIsNotDead() {
        TestTable.create(lake.resolve("source")).add("used.parquet", 1).commit();
        cloneOf("clone", "file:" + lake.resolve("source/used.parquet"));

        Result result = run.collect();

        assertThat(result.table("source").get(TableFields.NEEDED_FILE_COUNT)).isZero();
        assertThat(result.table("source").get(TableFields.NEEDED_BY)).containsExactly(1L);
        assertThat(result.table("clone").get(TableFields.STORED_LIVE_SIZE)).isZero();
    }

    @Test
    void aCloneThatSpellsTheFolderAnotherWayStillProtectsTheFile() {
        withDeadFiles("source");
        cloneOf("clone", "abfss://c@account.dfs.core.windows.net/mounted/source/used.parquet");

        assertThat(run.collect().table("source").get(TableFields.CLONED_SIZE)).isEqualTo(SIZE);
    }

    @Test
    void filesOfOneNameAreToldApartByTheirFolders() {
        TestTable.partitioned(lake.resolve("source"))
                .add("day=1/part.parquet", 1)
                .add("day=11/part.parquet", 2)
                .commit()
                .remove("day=1/part.parquet")
                .remove("day=11/part.parquet")
                .commit();
        cloneOf("clone", "file:/mounted/day=1/part.parquet");

        assertThat(run.collect().table("source").get(TableFields.CLONED_SIZE)).isEqualTo(SIZE);
    }

    @Test
    void anUnreadTableMayBeACloneUnlessItCannotOrWasLastReadAsNone() {
        run = new TestRun(scratch, new Source.Local(lake, List.of()));
        run.cache = new Cache(new LocalStore(scratch.resolve("cache")), "secret", warning -> {});
        List<TestTable> damaged = new ArrayList<>(List.of(
                TestTable.simple(lake.resolve("A.Lakehouse/Tables/plain")),
                cloneOf("A.Lakehouse/Tables/clone", "file:/elsewhere/used.parquet")));
        run.collect();
        damaged.add(TestTable.simple(lake.resolve("A.Lakehouse/Tables/new")));
        damaged.add(TestTable.simple(lake.resolve("B.Warehouse/Tables/dbo/managed")));
        damaged.forEach(table -> table.store().put("_delta_log/00000000000000000000.json", "{".getBytes(UTF_8)));
        TestTable.simple(lake.resolve("B.Warehouse/Tables/dbo/sound"));
        TestTable.simple(lake.resolve("A.Lakehouse/Tables/leftover")).store().deleteFolder("_delta_log");

        for (Result night : List.of(run.collect(), run.collect())) {
            assertThat(night.rows().rows(TableFields.SCHEMA))
                    .filteredOn(table -> table.getOr(TableFields.MAY_BE_CLONE, false))
                    .extracting(table -> table.get(TableFields.NAME))
                    .containsExactly("clone", "new");
        }
    }

    @Test
    void aCloneFindsItsSourceInAnotherFootprintAndNoOtherTable() {
        TestTable.simple(lake.resolve("one/source"));
        TestTable.simple(lake.resolve("one/neighbour"));
        cloneOf("two/clone", "file:" + lake.resolve("one/source/day=1/used.parquet"));

        Result sources = new TestRun(scratch, new Source.Folder(lake.resolve("one"))).collect();

        assertThat(matches(needsOf("two"), sources)).containsExactly("source");
    }

    @Test
    void aCloneThatSpellsItsSourceByIdsFindsTheTablesThatCouldBeIt() throws IOException {
        TestTable.simple(lake.resolve("Sales/A.Lakehouse/Tables/orders"));
        TestTable.simple(lake.resolve("Sales/A.Lakehouse/Tables/stores"));
        cloneOf(
                "two/clone",
                "abfss://" + WORKSPACE_ID + "@onelake.dfs.fabric.microsoft.com/" + ITEM_ID
                        + "/Tables/orders/a.parquet");

        try (DfsServer server = new DfsServer(lake)) {
            Result sources =
                    new TestRun(scratch, new Source.Workspace(server.endpoint(), "Sales", List.of())).collect();

            assertThat(matches(needsOf("two"), sources)).containsExactly("orders");
        }
    }

    @ParameterizedTest
    @CsvSource({"tenant=acme/t,tenant=zenith/t", "t/2026/01/31,t/2027/02/28", "t/day%3D1,t/day%3D2"})
    void noValueCanBeGuessedFromAKey(String one, String other) {
        cloneOf("one/clone", "file:/data/" + one + "/used.parquet");
        cloneOf("two/clone", "file:/data/" + other + "/used.parquet");

        assertThat(needsOf("one")).isNotEmpty().isEqualTo(needsOf("two"));
    }

    @Test
    void filesThatATableKeepsElsewhereInTheSourceCountOnceAsItsOwn() {
        new LocalStore(lake).put("store/used.parquet", TestTable.parquet(1));
        cloneOf("first", "file:" + lake.resolve("store/used.parquet"));
        cloneOf("second", "file:" + lake.resolve("store/used.parquet"));

        Result result = run.collect();

        assertThat(result.values(TableFields.SCHEMA, TableFields.NAME)).containsExactly("first", "second");
        assertThat(result.values(TableFields.SCHEMA, TableFields.STORED_LIVE_SIZE))
                .containsExactly(SIZE, 0L);
        assertThat(result.values(FolderFields.SCHEMA, FolderFields.STORED_SIZE)).containsOnly(0L);
    }

    private void withDeadFiles(String name) {
        TestTable.create(lake.resolve(name))
                .add("used.parquet", 1)
                .add("dead.parquet", 2)
                .commit()
                .remove("used.parquet")
                .remove("dead.parquet")
                .commit();
    }

    private TestTable cloneOf(String name, String file) {
        TestTable table = file.contains("day=")
                ? TestTable.partitioned(lake.resolve(name))
                : TestTable.create(lake.resolve(name));
        return table.log(file, SIZE).commit();
    }

    private List<String> needsOf(String folder) {
        return new TestRun(scratch, new Source.Folder(lake.resolve(folder)))
                .collect()
                .table("clone")
                .get(TableFields.NEEDS_FOLDERS);
    }

    private static List<String> matches(List<String> needs, Result sources) {
        return sources.rows().rows(TableFields.SCHEMA).stream()
                .filter(table -> !Collections.disjoint(needs, table.get(TableFields.FOLDER_KEYS)))
                .map(table -> table.get(TableFields.NAME))
                .toList();
    }
}
