package io.pqax.collect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.collect.TestRun.Result;
import io.pqax.format.PqaxTables;
import io.pqax.format.Row;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The folders that account for what is no table. */
class LedgerTest {
    private static final String ITEM = "w/A.Lakehouse/";

    @TempDir
    Path lake;

    @TempDir
    Path scratch;

    @Test
    void filesAreCountedByKindAndAgeEvenWithoutATable() throws IOException {
        TestRun run = onDisk();
        file("Files/in/a.CSV", 10);
        file("Files/in/b.csv.gz", 20);
        Path recent = file("Files/in/c.tar.gz", 40);
        Files.setLastModifiedTime(recent, FileTime.from(run.now.minus(Duration.ofDays(8))));

        Row folder = row(run.collect(), "Files/in");

        assertThat(folder.get(FolderFields.STORED_SIZE)).isEqualTo(70);
        assertThat(folder.get(FolderFields.SIZE_BY_KIND)).isEqualTo(Map.of("csv", "30", "archive", "40"));
        assertThat(folder.get(FolderFields.FILES_BY_KIND)).isEqualTo(Map.of("csv", "2", "archive", "1"));
        assertThat(folder.get(FolderFields.SIZE_BY_AGE)).isEqualTo(Map.of("7-to-30-days", "40", "over-365-days", "30"));
        assertThat(folder.get(FolderFields.LAST_MODIFIED_AT))
                .isEqualTo(Files.getLastModifiedTime(recent).toMillis());
        assertThat(folder.get(FolderFields.COOL_SIZE)).isNull();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkToAFileAddsNoBytes() throws IOException {
        Path file = file("Files/in/a.csv", 10);
        Files.createSymbolicLink(file.resolveSibling("latest.csv"), file);

        Row folder = row(onDisk().collect(), "Files/in");

        assertThat(folder.get(FolderFields.STORED_SIZE)).isEqualTo(10);
        assertThat(folder.get(FolderFields.FILE_COUNT)).isEqualTo(1);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aTableCountsOnceHoweverManyLinksLeadToIt() throws IOException {
        TestTable.simple(lake.resolve(ITEM + "Tables/own"));
        TestTable.simple(lake.resolve("elsewhere"));
        Path links = Files.createDirectories(lake.resolve("w/B.Lakehouse/Tables"));
        Files.createSymbolicLink(links.resolve("back"), lake.resolve(ITEM + "Tables/own"));
        Files.createSymbolicLink(links.resolve("first"), lake.resolve("elsewhere"));
        Files.createSymbolicLink(links.resolve("second"), lake.resolve("elsewhere"));

        Result result = onDisk().collect();

        assertThat(result.labels()).containsExactly("[]own", "[]first");
        assertThat(row(result, "Tables/back").get(FolderFields.IS_SHORTCUT)).isTrue();
        assertThat(row(result, "Tables/second").get(FolderFields.IS_SHORTCUT)).isTrue();
    }

    @Test
    void valuesAreFoldedAndNoFileIsNamed() {
        for (String folder : List.of(
                "2031/05/SECRET",
                "4711",
                "SECRET@example.com",
                "tenant=SECRET/SECRET",
                "tenant%3DSECRET",
                "run_4711/logs",
                "run_4712/logs",
                "s3")) {
            file("Files/in/" + folder + "/SECRET.json", 1);
        }

        Result result = onDisk().collect();

        assertThat(paths(result))
                .containsExactlyInAnyOrder(
                        "",
                        "Files",
                        "Files/in",
                        "Files/in/#",
                        "Files/in/tenant=#",
                        "Files/in/run_#",
                        "Files/in/run_#/logs",
                        "Files/in/s3");
        assertThat(row(result, "Files/in/#").get(FolderFields.FILE_COUNT)).isEqualTo(3);
        assertThat(result.text(PqaxTables.TABLES)).noneMatch(line -> line.contains("SECRET"));
    }

    @Test
    void theLargestFoldersGetRowsAndTheirParentTakesTheRest() {
        IntStream.rangeClosed(1, 1100).forEach(size -> file("Files/" + word(size) + "/x.txt", size));

        Result result = onDisk().collect();

        assertThat(paths(result)).hasSize(1001).contains("Files/" + word(102)).doesNotContain("Files/" + word(101));
        assertThat(row(result, "Files").get(FolderFields.SMALL_FOLDER_COUNT)).isEqualTo(101);
        assertThat(row(result, "Files").get(FolderFields.STORED_SIZE)).isEqualTo(101 * 102 / 2);
    }

    @Test
    void notebooksAndWhatLiesBesideTheItemsCountToo() {
        file("Files/x.csv", 1);
        new LocalStore(lake).put("w/N.Notebook/builtin/x.py", new byte[2]);
        new LocalStore(lake).put("w/misc/x.txt", new byte[4]);

        Result result = onDisk().collect();

        assertThat(result.values(SourceFields.SCHEMA, SourceFields.NAME)).containsExactly("A", "N.Notebook", "w");
        assertThat(result.values(FolderFields.SCHEMA, FolderFields.STORED_SIZE))
                .containsExactly(0L, 1L, 0L, 2L, 0L, 4L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"big", "A/Files/big", "A.Lakehouse/Files/big/"})
    void anExcludedFolderIsSaidAndNotListed(String pattern) throws IOException {
        IntStream.range(0, 300).forEach(number -> file("Files/big/" + number + ".csv", 1));
        file("Files/small/x.csv", 5);

        try (DfsServer server = new DfsServer(lake).set("page", 10)) {
            Result result = served(server)
                    .selecting(new Selection(List.of(), List.of(pattern), 9))
                    .collect();

            assertThat(row(result, "Files/big").get(FolderFields.IS_EXCLUDED)).isTrue();
            assertThat(result.values(FolderFields.SCHEMA, FolderFields.STORED_SIZE))
                    .containsExactly(0L, 0L, 0L, 5L);
            assertThat(server.takeCounts().get("listings")).isLessThan(8);
        }
    }

    @Test
    void aPatternThatMatchesInsideATableLeavesItWhole() {
        TestTable.create(lake.resolve(ITEM + "Tables/t"))
                .add("tmp/x.parquet", 3)
                .commit();

        Result result = onDisk().selecting(new Selection(List.of(), List.of("tmp", "_*"), 9))
                .collect();

        assertThat(result.table("t").get(TableFields.FOOTER_COUNT)).isEqualTo(1);
        assertThat(result.table("t").get(TableFields.MISSING_FILE_COUNT)).isZero();
    }

    @Test
    void whatIsNotIncludedIsNotCountedAndAPatternThatMatchesNothingIsAnError() {
        TestTable.simple(lake.resolve(ITEM + "Tables/t"));
        TestTable.simple(lake.resolve(ITEM + "Tables/other"));
        file("Files/in/x.csv", 5);

        Result table = including("t").collect();

        assertThat(paths(table)).containsExactly("");
        assertThat(row(table, "").get(FolderFields.IS_EXCLUDED)).isTrue();
        assertThat(row(including("Files/in").collect(), "Files/in").get(FolderFields.STORED_SIZE))
                .isEqualTo(5);
        assertThatThrownBy(() -> including("typo").collect()).hasMessageContaining("No table found");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aShortcutIsListedAroundAndOnlyOneInTablesIsRead(boolean entersShortcuts) throws IOException {
        IntStream.range(0, 300).forEach(number -> file("Files/far/" + number % 3 + "/" + number + ".parquet", 1));
        file("Files/near/x.csv", 5);
        TestTable.simple(lake.resolve(ITEM + "Tables/far/t"));

        try (DfsServer server = new DfsServer(lake)
                .set("page", 10)
                .set("shortcuts", "/far$")
                .set("enters_shortcuts", entersShortcuts)) {
            Result result = served(server).collect();

            assertThat(result.labels()).containsExactly("[far]t");
            assertThat(result.table("t").get(TableFields.IS_SHORTCUT)).isTrue();
            assertThat(row(result, "Files/far").get(FolderFields.IS_SHORTCUT)).isTrue();
            assertThat(result.values(FolderFields.SCHEMA, FolderFields.STORED_SIZE).stream()
                            .mapToLong(size -> size)
                            .sum())
                    .isEqualTo(5);
            assertThat(server.takeCounts().get("listings")).isLessThan(9);
        }
    }

    @Test
    void linksOnDiskCountNothingAndFindNoTableTwice(@TempDir Path elsewhere) throws IOException {
        TestTable.simple(lake.resolve("t"));
        Files.write(elsewhere.resolve("x.csv"), new byte[9]);
        Files.createSymbolicLink(lake.resolve("out"), elsewhere);
        Files.createSymbolicLink(lake.resolve("loop"), lake);

        Result result = new TestRun(scratch, new Source.Folder(lake)).collect();

        assertThat(result.labels()).containsExactly("[]t");
        assertThat(result.values(FolderFields.SCHEMA, FolderFields.STORED_SIZE)).containsOnly(0L);
        assertThat(row(result, "out").get(FolderFields.IS_SHORTCUT)).isTrue();
    }

    @Test
    void aDeniedFolderIsNamedAndItsNeighboursAreCounted() throws IOException {
        List.of("a", "hr", "users/4711", "z").forEach(folder -> file("Files/" + folder + "/x.csv", 5));

        try (DfsServer server = new DfsServer(lake).set("deny", "/hr|4711")) {
            Result result = served(server).collect();

            assertThat(result.values(IssueFields.SCHEMA, IssueFields.PATH))
                    .containsExactly("A/Files/hr/", "A/Files/users/");
            assertThat(row(result, "Files/hr").get(FolderFields.IS_NOT_LISTED)).isTrue();
            assertThat(row(result, "Files/users/#").get(FolderFields.IS_NOT_LISTED))
                    .isTrue();
            assertThat(row(result, "Files/z").get(FolderFields.STORED_SIZE)).isEqualTo(5);
        }
    }

    @Test
    void aDeniedItemIsOneIssueAndAGrantOnTablesAloneStillGivesThem() throws IOException {
        TestTable.simple(lake.resolve(ITEM + "Tables/t"));
        TestTable.simple(lake.resolve("w/B.Lakehouse/Tables/u"));

        try (DfsServer server = new DfsServer(lake).set("deny", "A.Lakehouse$|B.Lakehouse")) {
            Result result = served(server).collect();

            assertThat(result.labels()).containsExactly("[]t");
            assertThat(result.values(IssueFields.SCHEMA, IssueFields.PATH)).containsExactly("B/");
            assertThat(result.values(FolderFields.SCHEMA, FolderFields.IS_NOT_LISTED)
                            .subList(0, 2))
                    .containsOnly(true);
        }
    }

    @Test
    void tiersAndSoftDeletedBytesComeFromASecondListingWhenAskedFor() throws IOException {
        TestTable.create(lake.resolve(ITEM + "Tables/t"))
                .add("hot.parquet", 3)
                .add("cool.parquet", 5)
                .commit();
        file("Tables/t/gone.parquet", 7);
        file("Tables/dbo/dropped/gone.parquet", 11);
        file("Files/cool.csv", 1);
        file("Files/frozen.csv", 2);
        file("Files/far/cool.csv", 4);

        try (DfsServer server = new DfsServer(lake)) {
            server.set("cool", "cool")
                    .set("archived", "frozen")
                    .set("soft_deleted", "gone|dropped")
                    .set("shortcuts", "far$");
            assertThat(served(server).collect().table("t").get(TableFields.COOL_SIZE))
                    .isNull();
            TestRun run = served(server);
            run.options = run.options.withFolders(new FolderOptions(List.of(), List.of(), 0, true));

            Result result = run.collect();

            Row table = result.table("t");
            assertThat(result.labels()).containsExactly("[]t");
            assertThat(table.get(TableFields.COOL_SIZE)).isEqualTo(TestTable.parquet(5).length);
            assertThat(table.get(TableFields.SOFT_DELETED_SIZE)).isEqualTo(7);
            assertThat(table.get(TableFields.FOOTER_COUNT)).isEqualTo(1);
            Row files = row(result, "Files");
            assertThat(List.of(FolderFields.STORED_SIZE, FolderFields.COOL_SIZE, FolderFields.ARCHIVE_SIZE))
                    .map(files::getLong)
                    .containsExactly(3L, 1L, 2L);
            assertThat(row(result, "Tables/dbo/dropped").get(FolderFields.SOFT_DELETED_SIZE))
                    .isEqualTo(11);
        }
    }

    /** Letters, since a number in a name would be masked. */
    private static String word(int number) {
        return Integer.toString(number)
                .chars()
                .map(digit -> 'p' + digit - '0')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    private static Row row(Result result, String path) {
        return result.rows().rows(FolderFields.SCHEMA).row(paths(result).indexOf(path));
    }

    private static List<String> paths(Result result) {
        return result.values(FolderFields.SCHEMA, FolderFields.PATH);
    }

    private TestRun including(String pattern) {
        return onDisk().selecting(new Selection(List.of(pattern), List.of(), 9));
    }

    private TestRun onDisk() {
        return new TestRun(scratch, new Source.Local(lake.resolve("w"), List.of()));
    }

    private TestRun served(DfsServer server) {
        return new TestRun(scratch, new Source.Workspace(server.endpoint(), "w", List.of()));
    }

    private Path file(String path, int size) {
        new LocalStore(lake).put(ITEM + path, new byte[size]);
        return lake.resolve(ITEM + path);
    }
}
