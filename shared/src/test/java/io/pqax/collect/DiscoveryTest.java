package io.pqax.collect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.collect.TestRun.Result;
import io.pqax.format.Depth;
import io.pqax.format.PqaxTables;
import io.pqax.format.Row;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.table.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiscoveryTest {
    @TempDir
    Path lake;

    @TempDir
    Path scratch;

    @Test
    void everyItemThatStoresSomethingIsASource() throws IOException {
        tables("A.lakehouse/Tables/t", "B.Warehouse/Tables/dbo/u", "C.KQLDatabase/Tables/v", "N.Notebook/Tables/w");
        Files.createDirectories(lake.resolve("Empty.Lakehouse/Tables"));

        Result result = workspace().collect();

        assertThat(result.labels()).containsExactly("[]t", "[dbo]u", "[]v");
        assertThat(result.values(SourceFields.SCHEMA, SourceFields.NAME))
                .containsExactly("A", "B", "C.KQLDatabase", "N.Notebook");
        assertThat(result.values(SourceFields.SCHEMA, SourceFields.KIND))
                .containsExactly("OneLake lakehouse", "OneLake warehouse", "OneLake item", "OneLake item");
    }

    @Test
    void aSchemaOfALakehouseWithoutDboIsFound() throws IOException {
        tables("A.Lakehouse/Tables/z", "A.Lakehouse/Tables/gold/t");
        Files.createDirectories(lake.resolve("A.Lakehouse/Tables/gold/no_log"));
        Files.createDirectories(lake.resolve("A.Lakehouse/Tables/empty"));

        Result result = workspace().collect();

        assertThat(result.labels()).containsExactly("[]z", "[gold]no_log", "[gold]t");
        assertThat(result.collected().issues()).isEqualTo(Map.of("DeltaLogMissing", 1L));
        assertThat(result.table("no_log").get(TableFields.FOOTER_COUNT)).isNull();
    }

    @Test
    void aHiveFolderUnderTablesIsOneTable() {
        files("A.Lakehouse/Tables/h/day=1/x.parquet", "A.Lakehouse/Tables/h/day=2/y.parquet");

        Result result = workspace().collect();

        assertThat(result.labels()).containsExactly("[]h");
        assertThat(result.table("h").get(TableFields.FORMAT)).isEqualTo("Parquet");
        assertThat(result.table("h").get(TableFields.PARTITION_COUNT)).isEqualTo(2);
    }

    @Test
    void strayFoldersInAndBesidePartitionsPutNoValueIntoAName() throws IOException {
        for (String hive : List.of("h", "A.Lakehouse/Tables/h")) {
            files(hive + "/day=4711/batch/x.parquet", hive + "/day=4712/y.parquet");
            tables(hive + "/backup");
            Files.createDirectories(lake.resolve(hive + "/day=4710/empty"));
        }

        for (TestRun run : List.of(workspace(), folder().selecting(new Selection(List.of(), List.of("A.*"), 4)))) {
            Result result = run.collect();

            assertThat(result.labels()).containsExactly("[]h", "[h]backup");
            assertThat(result.table("h").get(TableFields.FILE_COUNT)).isEqualTo(2);
            assertThat(result.collected().issues()).isEmpty();
            assertThat(result.text(PqaxTables.TABLES)).noneMatch(line -> line.contains("day=47"));
        }
    }

    @Test
    void anEmptyFirstFolderDoesNotMakeTablesPartitions() throws IOException {
        tables("all/tenant=b/orders", "all/tenant=c");
        Files.createDirectories(lake.resolve("all/tenant=a"));

        assertThat(folder().collect().labels())
                .map(label -> label.replaceAll("#\\w+", "#"))
                .containsExactly("[all]tenant=#", "[all, tenant=#]orders");
    }

    @Test
    void aTableInsideALoggedOneIsAnIssueAndOneInADatasetIsFound() {
        files("h/day=1/x.parquet");
        tables("h/day=4711", "t", "t/copy", "t/_hidden");

        Result result = folder().collect();

        assertThat(result.values(TableFields.SCHEMA, TableFields.FILE_COUNT)).containsExactly(1L, 1L, 1L);
        assertThat(result.collected().issues()).isEqualTo(Map.of("NestedTableNotRead", 1L));
        assertThat(result.values(IssueFields.SCHEMA, IssueFields.PATH)).containsExactly("copy/");
        assertThat(result.labels().get(2)).startsWith("[h]day=#");
    }

    @ParameterizedTest
    @ValueSource(strings = {"logs", "A.Lakehouse/Tables/logs"})
    void partitionsOfAnotherFormatAreAFolderAndNoTable(String logs) {
        files(logs + "/day=1/x.orc");

        Result result = (logs.equals("logs") ? folder() : workspace()).collect();

        assertThat(result.labels()).isEmpty();
        assertThat(result.values(FolderFields.SCHEMA, FolderFields.PATH))
                .last()
                .asString()
                .endsWith("logs/day=#");
        assertThat(result.collected().issues()).isEmpty();
    }

    @Test
    void aValueAboveATableIsMaskedByATokenThatOutlastsANewTenant() {
        TestTable.simple(lake.resolve("first"));
        TestTable.simple(lake.resolve("second"));
        move("second", "tenant=SECRETzeta/orders");
        Result before = folder().collect();
        move("first", "tenant=SECRETacme/orders");

        Result after = folder().collect();

        assertThat(after.labels())
                .hasSize(2)
                .doesNotHaveDuplicates()
                .last()
                .isEqualTo(before.labels().get(1));
        assertThat(after.values(TableFields.SCHEMA, TableFields.LOCATION).get(1))
                .isEqualTo(before.table("orders").get(TableFields.LOCATION));
        assertThat(after.values(TableFields.SCHEMA, TableFields.IS_NAME_MASKED)).containsOnly(true);
        assertThat(after.text(PqaxTables.TABLES)).noneMatch(line -> line.contains("SECRET"));
    }

    @Test
    void aMailAddressAboveATableIsMasked() {
        tables("users/SECRET@example.com/orders", "users/orders@v2");

        Result result = folder().collect();

        assertThat(result.labels())
                .map(label -> label.replaceAll("#\\w+", "#"))
                .containsExactly("[users]orders@v2", "[users, mail=#]orders");
        assertThat(result.text(PqaxTables.TABLES)).noneMatch(line -> line.contains("SECRET"));
    }

    @Test
    void copiesUnderTwoValuesGetTwoNamesAndPartitionValuesUnmaskThem() {
        tables("tenant=a/orders", "tenant=b/orders");
        TestRun unmasked = folder();
        unmasked.options = new CollectOptions(Depth.SUMMARY, ReadOptions.DEFAULT, true, 0, Selection.EVERYTHING);

        assertThat(folder().collect().labels()).hasSize(2).doesNotHaveDuplicates();
        assertThat(unmasked.collect().labels()).containsExactly("[tenant=a]orders", "[tenant=b]orders");
    }

    @ParameterizedTest
    @CsvSource({
        "'', WAREHOUSE LAKEHOUSE MIRRORED_DATABASE SQL_DATABASE OTHER_ITEM STORAGE",
        "A.Datawarehouse, WAREHOUSE",
        "C.MountedRelationalDatabase/Tables/dbo, MIRRORED_DATABASE",
        "D.SQLDbNative/Tables/dbo/t, SQL_DATABASE"
    })
    void anItemsKindIsKnownHoweverItIsAddressed(String source, String kinds) {
        for (String item : "A.Datawarehouse B.lakehouse C.MountedRelationalDatabase D.SQLDbNative E.KustoDatabase plain"
                .split(" ")) {
            tables(item + "/Tables/dbo/t");
        }

        Result result = new TestRun(scratch, new Source.Folder(lake.resolve(source))).collect();

        Row sourceRow = result.rows().rows(SourceFields.SCHEMA).row(0);
        assertThat(result.rows().rows(TableFields.SCHEMA).stream()
                        .map(table -> ItemKind.of(table, sourceRow).name()))
                .containsExactly(kinds.split(" "));
    }

    @Test
    void aLinkIntoAWarehouseKeepsItsKind(@TempDir Path elsewhere) throws IOException {
        TestTable.simple(elsewhere.resolve("F.Warehouse/Tables/dbo/t"));
        Files.createSymbolicLink(lake.resolve("linked"), elsewhere.resolve("F.Warehouse/Tables/dbo"));

        Row table = folder().collect().table("t");

        assertThat(table.get(TableFields.ITEM_KIND)).isEqualTo(ItemKind.WAREHOUSE.label());
        assertThat(table.get(TableFields.IS_SHORTCUT)).isNull();
    }

    @Test
    void onlyAMountMayHideAShortcut() {
        tables("A.Lakehouse/Tables/t");
        TestRun mounted = new TestRun(scratch, new Source.Mount(lake.resolve("A.Lakehouse"), null));

        assertThat(mounted.collect().table("t").get(TableFields.MAY_BE_SHORTCUT))
                .isTrue();
        assertThat(workspace().collect().table("t").get(TableFields.MAY_BE_SHORTCUT))
                .isNull();
        assertThat(folder().collect().table("t").get(TableFields.MAY_BE_SHORTCUT))
                .isNull();
        Storage storage = new Storage(new Traffic(1));
        assertThat(Stream.of("/lakehouse/default/Tables", "https://onelake.blob.fabric.microsoft.com/w/A.Lakehouse"))
                .noneMatch(location -> storage.open(location).showsShortcuts());
    }

    @Test
    void aSourceBelowAShortcutIsKnownAsOne() throws IOException {
        tables("w/A.Lakehouse/Tables/theirs/t", "w/A.Lakehouse/Tables/ours/t");

        try (DfsServer server = new DfsServer(lake).set("shortcuts", "theirs$")) {
            for (String schema : List.of("theirs", "ours")) {
                Source source = new Source.Adls(server.endpoint() + "/w/A.Lakehouse/Tables/" + schema + "/t");
                Row table = new TestRun(scratch, source).collect().table("t");

                assertThat(table.getOr(TableFields.IS_SHORTCUT, false)).isEqualTo(schema.equals("theirs"));
                assertThat(table.get(TableFields.MAY_BE_SHORTCUT)).isNull();
            }
        }
    }

    @Test
    void aNamedItemThatDoesNotExistIsAnIssue() {
        tables("A.Lakehouse/Tables/t");

        Result result =
                new TestRun(scratch, new Source.Local(lake, List.of("A.Lakehouse/", "Typo.Lakehouse"))).collect();

        assertThat(result.labels()).containsExactly("[]t");
        assertThat(result.values(IssueFields.SCHEMA, IssueFields.PATH)).containsExactly("Typo/");
    }

    @Test
    void aTableAtTheSearchDepthIsFoundWithAllItsPartitions() {
        files("1/2/3/h/a=1/b=2/x.parquet");

        Result result =
                folder().selecting(new Selection(List.of(), List.of(), 4)).collect();

        assertThat(result.labels()).containsExactly("[1, 2, 3]h");
        assertThat(result.collected().issues()).isEmpty();
    }

    @Test
    void tablesAreFoundAtAnyDepthButNotAmongAToolsOwnFiles() {
        tables("a/delta", "__unitystorage/t", "1/2/3/4/5/6/deep", ".Trash/t", "_temporary/0/t");
        files("b/plain/x.PARQUET", "c/csv/x.csv", "c/loose.parquet");

        Result result = folder().collect();

        assertThat(result.labels())
                .containsExactly("[1, 2, 3, 4, 5, 6]deep", "[__unitystorage]t", "[a]delta", "[b]plain");
        assertThat(result.collected().issues()).isEmpty();
    }

    @Test
    void aSearchDepthSaysWhatItPassedOver() {
        tables("a/t", "b/c/too_deep");

        Result result =
                folder().selecting(new Selection(List.of(), List.of(), 2)).collect();

        assertThat(result.labels()).containsExactly("[a]t");
        assertThat(result.collected().issues()).containsOnlyKeys("FolderTooDeep");
        assertThat(result.values(IssueFields.SCHEMA, IssueFields.PATH).get(0)).endsWith("/b/c/");
    }

    @Test
    void tablesUnderFilesAndBelowUnderscoreFoldersOfTablesAreFound() {
        tables("A.Lakehouse/Files/raw/t", "A.Lakehouse/Tables/__unitystorage/schemas/s/u");
        files("A.Lakehouse/Files/p/x.parquet", "W.Warehouse/Files/p/x.parquet");

        assertThat(workspace().collect().labels())
                .containsExactly("[Files]p", "[Files, raw]t", "[__unitystorage, schemas, s]u");
    }

    @Test
    void theFolderItselfMayBeTheTable() {
        tables("t");

        assertThat(new TestRun(scratch, new Source.Folder(lake.resolve("t")))
                        .collect()
                        .labels())
                .containsExactly("[]t");
    }

    @ParameterizedTest
    @CsvSource({
        "FACT_*,none,[]fact_a [gold]fact_b",
        "gold,none,[gold]dim [gold]fact_b",
        "' A/gold/d?m ',none,[gold]dim",
        "A.Lakehouse/Tables/gold/,Tables/gold/fact_b,[gold]dim",
        "*,gold.fact*,[]fact_a [gold]dim"
    })
    void patternsSelectTables(String include, String exclude, String expected) {
        tables("A.Lakehouse/Tables/fact_a", "A.Lakehouse/Tables/gold/fact_b", "A.Lakehouse/Tables/gold/dim");

        Result result = workspace()
                .selecting(new Selection(List.of(include), List.of(exclude), 4))
                .collect();

        assertThat(result.labels()).containsExactly(expected.split(" "));
    }

    @Test
    void noTableIsAnErrorAndNoFile() throws IOException {
        Files.createDirectories(lake.resolve("A.Lakehouse/Tables/empty"));

        assertThatThrownBy(() -> workspace().collect())
                .isInstanceOfSatisfying(
                        CollectException.class,
                        none -> assertThat(none.isSourceEmpty()).isTrue())
                .hasMessageContaining("No table found");
        assertThat(scratch.resolve("footprint.pqax")).doesNotExist();
    }

    @Test
    void idsAreRecordedAndADeniedTableIsAnIssue() throws IOException {
        String workspace = "11111111-2222-3333-4444-555555555555";
        String item = "aaaaaaaa-bbbb-cccc-dddd-eeeeeeeeeeee";
        tables(workspace + "/" + item + "/Tables/open", workspace + "/" + item + "/Tables/secret");

        try (DfsServer server = new DfsServer(lake).set("deny", "secret")) {
            Result result =
                    new TestRun(scratch, new Source.Workspace(server.endpoint(), workspace, List.of())).collect();

            assertThat(result.values(SourceFields.SCHEMA, SourceFields.IDENTIFIERS))
                    .containsExactly(Map.of("workspaceId", workspace, "itemId", item));
            assertThat(result.collected().issues()).isEqualTo(Map.of("AccessDenied", 1L));
            assertThat(result.table("secret").get(TableFields.FILE_SIZE)).isNull();
            assertThat(result.table("open").get(TableFields.ROW_COUNT)).isEqualTo(3);
        }
    }

    @Test
    void aShortcutsBytesAreCountedOnce() throws IOException {
        tables("w/A.Lakehouse/Tables/foreign", "w/B.Lakehouse/Tables/orders");
        Path original = lake.resolve("w/B.Lakehouse/Tables/orders");
        Path shortcut = lake.resolve("w/A.Lakehouse/Tables/orders");
        Files.createDirectories(shortcut.resolve("_delta_log"));
        for (String file : List.of("one.parquet", "_delta_log/00000000000000000000.json")) {
            Files.createLink(shortcut.resolve(file), original.resolve(file));
        }

        try (DfsServer server = new DfsServer(lake).set("shortcuts", "^A.Lakehouse/Tables/[a-z]+$")) {
            Result result = new TestRun(scratch, new Source.Workspace(server.endpoint(), "w", List.of())).collect();

            assertThat(result.labels()).containsExactly("[]foreign", "[]orders", "[]orders");
            assertThat(result.values(TableFields.SCHEMA, TableFields.FILE_COUNT))
                    .containsExactly(1L, null, 1L);
            assertThat(result.values(TableFields.SCHEMA, TableFields.IS_SHORTCUT))
                    .containsExactly(true, true, null);
            assertThat(result.collected().issues()).isEqualTo(Map.of("ShortcutNotCounted", 1L));
        }
    }

    private TestRun workspace() {
        return new TestRun(scratch, new Source.Local(lake, List.of()));
    }

    private TestRun folder() {
        return new TestRun(scratch, new Source.Folder(lake));
    }

    private void move(String from, String to) {
        assertThat(lake.resolve(to).getParent().toFile().mkdirs()).isTrue();
        assertThat(lake.resolve(from).toFile().renameTo(lake.resolve(to).toFile()))
                .isTrue();
    }

    private void tables(String... folders) {
        List.of(folders).forEach(folder -> TestTable.simple(lake.resolve(folder)));
    }

    private void files(String... paths) {
        List.of(paths).forEach(path -> new LocalStore(lake).put(path, TestTable.parquet(3)));
    }
}
