package io.pqax.collect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.collect.TestRun.Result;
import io.pqax.format.PqaxTables;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiscoveryTest {
    @TempDir
    Path lake;

    @TempDir
    Path scratch;

    @Test
    void everyKindOfItemWithTablesIsASource() throws IOException {
        tables("A.lakehouse/Tables/t", "B.Warehouse/Tables/dbo/u", "C.KQLDatabase/Tables/v", "N.Notebook/Tables/w");
        Files.createDirectories(lake.resolve("Empty.Lakehouse/Tables"));

        Result result = workspace().collect();

        assertThat(result.labels()).containsExactly("[]t", "[dbo]u", "[]v");
        assertThat(result.values(SourceFields.SCHEMA, SourceFields.NAME)).containsExactly("A", "B", "C.KQLDatabase");
        assertThat(result.values(SourceFields.SCHEMA, SourceFields.KIND))
                .containsExactly("OneLake lakehouse", "OneLake warehouse", "OneLake item");
    }

    @Test
    void aSchemaOfALakehouseWithoutDboIsFoundWhenItIsCollected() throws IOException {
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

        assertThat(folder().collect().labels()).containsExactly("[all]tenant=c", "[all, tenant=b]orders");
    }

    @Test
    void aTableInsideAnotherIsAnIssueAndNotCountedWithIt() {
        files("h/day=1/x.parquet");
        tables("h/day=4711", "t", "t/copy", "t/_hidden");

        Result result = folder().collect();

        assertThat(result.values(TableFields.SCHEMA, TableFields.FILE_COUNT)).containsExactly(1L, 1L);
        assertThat(result.collected().issues()).isEqualTo(Map.of("NestedTableNotRead", 2L));
        assertThat(result.values(IssueFields.SCHEMA, IssueFields.PATH)).containsExactly("day=#1/", "copy/");
    }

    @Test
    void partitionsOfAnotherFormatHaveAnUnknownSizeAndNotZero() {
        files("logs/day=1/x.orc");

        Result result = folder().collect();

        assertThat(result.table("logs").get(TableFields.FILE_SIZE)).isNull();
        assertThat(result.collected().issues()).isEqualTo(Map.of("FormatUnknown", 1L));
    }

    @Test
    void aTableAtTheSearchDepthIsFoundWithAllItsPartitions() {
        files("1/2/3/h/a=1/b=2/x.parquet");

        Result result = folder().collect();

        assertThat(result.labels()).containsExactly("[1, 2, 3]h");
        assertThat(result.collected().issues()).isEmpty();
    }

    @Test
    void aFolderIsWalkedAndWhatIsPassedOverIsSaid() {
        tables("a/delta", "tenant=x/own", "_hidden/t", "1/2/3/4/too_deep");
        files("b/plain/x.PARQUET", "c/csv/x.csv", "c/loose.parquet");

        Result result = folder().collect();

        assertThat(result.labels())
                .contains("[a]delta", "[b]plain", "[tenant=x]own")
                .hasSize(3);
        assertThat(result.values(IssueFields.SCHEMA, IssueFields.CODE))
                .containsExactly("FolderTooDeep", "FormatUnknown", "FormatUnknown");
        assertThat(result.values(IssueFields.SCHEMA, IssueFields.PATH))
                .map(path -> path.substring(path.indexOf('/')))
                .containsExactly("/1/2/3/4/", "/c/", "/c/csv/");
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

    private void tables(String... folders) {
        List.of(folders).forEach(folder -> TestTable.simple(lake.resolve(folder)));
    }

    private void files(String... paths) {
        List.of(paths).forEach(path -> new LocalStore(lake).put(path, TestTable.parquet(3)));
    }
}
