package io.pqax.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.collect.TestRun.Result;
import io.pqax.format.PqaxTables;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import io.pqax.table.internal.parquet.LongColumns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which folders without a log are one dataset. */
class DatasetsTest {
    private static final String WRITE = "0f3c9a1e-7b2d-4c55-9e10-a1b2c3d4e5f6";

    @TempDir
    Path lake;

    @TempDir
    Path scratch;

    @ParameterizedTest
    @CsvSource({
        "2031/05/30, 2031/06/01",
        "2031/05/30/07, 2032/1/1/0",
        "2031-05-30, 2031-05-31T07",
        "20310530, 2031053107",
        "2031_05, 2031-Q3",
        "30-05-2031, 31.05.2031",
        "1937891200, 1937891200000",
        "HIVE_UNION_SUBDIR_1, delta_0002031_0002031",
        WRITE + ", 2031aaaabbbbccccddddeeeeffff0000"
    })
    void datesAndAWritersFoldersAreOneDataset(String one, String other) {
        files("raw/clicks/" + one + "/a.parquet", "raw/clicks/" + other + "/b.parquet");

        Result result = folder().collect();

        assertThat(result.labels()).containsExactly("[raw]clicks");
        assertThat(result.table("clicks").get(TableFields.ROW_COUNT)).isEqualTo(6);
        assertThat(result.text(PqaxTables.TABLES)).noneMatch(line -> line.contains(one) || line.contains(other));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Tables/clicks", "Tables/dbo/clicks", "Files/clicks"})
    void datesAreOneDatasetInALakehouseToo(String place) {
        files("A.Lakehouse/" + place + "/2031/05/a.parquet", "A.Lakehouse/" + place + "/2032/05/a.parquet");

        Result result = workspace().collect();

        assertThat(result.labels()).hasSize(1);
        assertThat(result.table("clicks").get(TableFields.ROW_COUNT)).isEqualTo(6);
    }

    @ParameterizedTest
    @CsvSource({
        "SECRETa/part-0.parquet, SECRETb/part-0.parquet",
        "SECRETa/SECRETx/000000_0, SECRETb/SECRETy/000000_0",
        "SECRETa/part-1-" + WRITE + ".parquet, SECRETb/part-2-" + WRITE + ".parquet"
    })
    void bareValuesOfOneWriteAreOneDataset(String one, String other) {
        files("visits/" + one, "visits/" + other);

        Result result = folder().collect();

        assertThat(result.labels()).containsExactly("[]visits");
        assertThat(result.table("visits").get(TableFields.ROW_COUNT)).isEqualTo(6);
        assertThat(result.text(PqaxTables.TABLES)).noneMatch(line -> line.contains("SECRET"));
    }

    @Test
    void otherNamesAnotherSchemaOrOwnPartitionsKeepFoldersApart() {
        files("names/a/x.parquet", "names/b/y.parquet", "schemas/a/x.parquet");
        new LocalStore(lake).put("schemas/b/x.parquet", LongColumns.file(3, "other"));
        files("hive/a/day=1/x.parquet", "hive/b/day=1/x.parquet");

        assertThat(folder().collect().labels())
                .containsExactly("[hive]a", "[hive]b", "[names]a", "[names]b", "[schemas]a", "[schemas]b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "A.Lakehouse/Tables/", "A.Lakehouse/Tables/gold/", "A.Lakehouse/Files/", "shop.db/"})
    void tablesSideBySideAreNeverTakenForBareValues(String place) {
        files(place + "orders/part-0.parquet", place + "returns/part-0.parquet");

        for (TestRun run : place.startsWith("A.") ? List.of(folder(), workspace()) : List.of(folder())) {
            assertThat(run.collect().values(TableFields.SCHEMA, TableFields.NAME))
                    .containsExactly("orders", "returns");
        }
    }

    @Test
    void settingsOverruleTheGuess() {
        files(
                "sales/eu/x.parquet",
                "sales/us/x.parquet",
                "years/2031/x.parquet",
                "by/SECRETa/x.parquet",
                "by/SECRETb/y.parquet");
        files("csv/SECRETa/x.csv");
        TestRun run = folder();
        run.options =
                run.options.withFolders(new FolderOptions(List.of("BY", "csv/"), List.of("sales", "years"), 0, false));

        Result result = run.collect();

        assertThat(result.labels()).containsExactly("[]by", "[sales]eu", "[sales]us", "[years]2031");
        assertThat(result.text(PqaxTables.TABLES)).noneMatch(line -> line.contains("SECRET"));
    }

    @Test
    void aDeniedValueFolderIsNotNamed() throws IOException {
        files(
                "c/visits/SECRETa/x.parquet",
                "c/visits/SECRETb/x.parquet",
                "c/visits/SECRETc/x.parquet",
                "c/t/x.parquet");

        try (DfsServer server = new DfsServer(lake).set("deny", "SECRETb")) {
            Result result = new TestRun(scratch, new Source.Adls(server.endpoint() + "/c")).collect();

            assertThat(result.collected().issues()).containsOnlyKeys("AccessDenied");
            assertThat(result.table("visits").get(TableFields.STORED_SIZE)).isNull();
            assertThat(result.text(PqaxTables.TABLES)).noneMatch(line -> line.contains("SECRET"));
        }
    }

    @Test
    void anExcludedPartOfADatasetIsLeftOutAndNotNamed() {
        files("visits/SECRETa/x.parquet", "visits/SECRETb/x.parquet", "visits/SECRETold/x.parquet");

        Result result =
                folder().selecting(new Selection(List.of(), List.of("*old"), 9)).collect();

        assertThat(result.table("visits").get(TableFields.FILE_COUNT)).isEqualTo(2);
        assertThat(result.values(FolderFields.SCHEMA, FolderFields.PATH)).containsExactly("", "visits", "visits/#");
        assertThat(result.values(FolderFields.SCHEMA, FolderFields.IS_EXCLUDED)).containsExactly(null, null, true);
    }

    @Test
    void onlyAFewTailsOfFilesWithoutAKnownSuffixAreRead() throws IOException {
        LocalStore store = new LocalStore(lake.resolve("c"));
        IntStream.range(0, 50).forEach(number -> {
            store.put("blobs/" + number, new byte[100]);
            store.put("by_day/day=" + number + "/file.dat", new byte[100]);
            store.put("text/" + number + ".csv", TestTable.parquet(3));
        });

        try (DfsServer server = new DfsServer(lake)) {
            Result result = new TestRun(scratch, new Source.Adls(server.endpoint() + "/c")).collect();

            assertThat(result.labels()).isEmpty();
            assertThat(server.takeCounts()).containsEntry("reads", 6L).containsEntry("listings", 1L);
        }
    }

    @Test
    void underFilesOnlyASampleOfFootersIsReadUnlessAsked() {
        IntStream.range(0, 40)
                .forEach(number -> files(
                        "A.Lakehouse/Files/f/" + number + ".parquet", "A.Lakehouse/Tables/t/" + number + ".parquet"));
        TestRun asked = workspace();
        asked.options = asked.options.withFolders(new FolderOptions(List.of(), List.of(), 0, false));

        Result result = workspace().collect();

        assertThat(result.table("t").get(TableFields.FOOTER_COUNT)).isEqualTo(40);
        assertThat(result.table("f").get(TableFields.FOOTER_COUNT)).isEqualTo(FolderOptions.FILES_FOOTERS);
        assertThat(result.table("f").get(TableFields.STORED_SIZE)).isEqualTo(40L * TestTable.parquet(3).length);
        assertThat(asked.collect().table("f").get(TableFields.ROW_COUNT)).isEqualTo(120);
    }

    private TestRun workspace() {
        return new TestRun(scratch, new Source.Local(lake, List.of()));
    }

    private TestRun folder() {
        return new TestRun(scratch, new Source.Folder(lake));
    }

    private void files(String... paths) {
        List.of(paths).forEach(path -> new LocalStore(lake).put(path, TestTable.parquet(3)));
    }
}
