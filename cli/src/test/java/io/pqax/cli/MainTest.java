package io.pqax.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.collect.TestTable;
import io.pqax.internal.Workers;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    private static final String HOME = System.getProperty("user.home");

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @BeforeEach
    void keepTheCacheKeyOutOfTheRealHome() {
        System.setProperty("user.home", folder.resolve(".home").toString());
    }

    @AfterEach
    void restoreHome() {
        System.setProperty("user.home", HOME);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "collect --output DIR/f.pqax | Name a source",
                "collect --local DIR --folder DIR --output DIR/f.pqax | Give only one",
                "collect --workspace a --workspace b --output DIR/f.pqax | Give only one",
                "collect --workspace * --output DIR/f.pqax | use pqax run",
                "run --local DIR --folder DIR --item A.Lakehouse | --item goes with one",
                "run --targets DIR/absent | targets cannot be read",
                "run --local DIR --to DIR/out --format csv --export-to https://127.0.0.1:1/a | CSV needs a local",
                "collect --local DIR/absent --output DIR/f.pqax | does not exist",
                "collect --local DIR --output DIR/f.pqax | No table found",
                "collect --local DIR --output DIR/f.pqax --depth deep | --depth must be",
                "collect --local DIR --output DIR/f.pqax --level 4 | level must be",
                "collect --local DIR --output DIR/f.pqax --parallelism 0 | --parallelism must be",
                "collect --folder DIR --item A.Lakehouse --output DIR/f.pqax | --item goes with",
                "collect --local DIR --azure-cli --output DIR/f.pqax | identity options apply",
                "collect --share DIR/absent --output DIR/f.pqax | --share cannot be read",
                "collect --local DIR --output DIR | is a folder or a device",
                "run --folder DIR --to DIR | Name a folder of its own",
                "colect | Did you mean"
            })
    void aMistakeIsNamedAndWritesNothing(String arguments, String message) {
        assertThat(pqax(arguments)).isEqualTo(2);
        assertThat(err.toString()).contains(message);
        assertThat(folder.resolve("f.pqax")).doesNotExist();
    }

    @Test
    void aSecretOnTheCommandLineIsRefusedAndNotEchoed() {
        assertThat(pqax("collect --workspace w --client-secret hunter2 --output DIR/f.pqax"))
                .isEqualTo(2);
        assertThat(err.toString() + out).isNotBlank().doesNotContain("hunter2");
    }

    @Test
    void helpListsEveryCommand() {
        assertThat(pqax("--help")).isZero();
        assertThat(out.toString()).contains("run ", "collect ", "check ", "export ", "advise ");
    }

    @ParameterizedTest
    @CsvSource({"collect, --output", "export, --to", "report, --output", "obfuscate, --output", "diff, OLDER NEWER"})
    void aCommandsHelpStartsWithWhatItNeeds(String command, String needed) {
        assertThat(pqax(command + " --help")).isZero();
        assertThat(out.toString().lines().findFirst()).get().asString().contains("pqax " + command, needed);
    }

    @Test
    void aSecondRunReadsNothingAndDoesNotCollectItsOwnOutput() {
        TestTable.simple(folder.resolve("orders"));

        assertThat(pqax("run --folder DIR --to DIR/out --format parquet")).isZero();
        assertThat(pqax("run --folder DIR --to DIR/out --format parquet")).isZero();

        assertThat(out.toString())
                .containsPattern("1 tables, 1 footers read, 0 issues, \\d requests, 0 bytes read; valid")
                .contains("Change     0 B since");
        assertThat(folder.resolve("out/export/tables").toFile().list()).hasSize(2);
        assertThat(pqax("check DIR/out/footprint.pqax")).isZero();
    }

    @Test
    void aRunThatReadsNoTableFailsAndLeavesTheLastFootprint() throws IOException {
        TestTable table = TestTable.simple(folder.resolve("lake/orders"));
        pqax("run --folder DIR/lake --to DIR/out --format csv");
        byte[] last = Files.readAllBytes(folder.resolve("out/footprint.pqax"));
        table.store().put("_delta_log/00000000000000000000.json", new byte[] {'{'});

        assertThat(pqax("run --folder DIR/lake --to DIR/out --format csv")).isEqualTo(2);

        assertThat(err.toString()).contains("No table could be read", "DeltaCommitNotRead");
        assertThat(folder.resolve("out/footprint.pqax")).hasBinaryContent(last);
    }

    @ParameterizedTest
    @CsvSource({
        "collect --output DIR/file/f.pqax, is in the way. Give another --output",
        "run --to DIR/file, is in the way. Give another --to",
        "run --to DIR/lake/orders/out, lies in a table",
        "collect --output DIR/f.pqax --cache DIR/lake/orders/cache, lies in a table"
    })
    void aPlaceThatCannotTakeTheResultIsRefusedBeforeCollecting(String arguments, String message) throws IOException {
        TestTable.simple(folder.resolve("lake/orders"));
        Files.createFile(folder.resolve("file"));

        assertThat(pqax(arguments + " --folder DIR/lake")).isEqualTo(2);

        assertThat(err.toString()).contains(message).doesNotContain("Exception");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void twoRunsAtOnceBothLand() {
        TestTable.simple(folder.resolve("lake/orders"));

        List<Integer> codes = new Workers(2)
                .map(
                        List.of("orders", "o*"),
                        tables -> pqax("run --folder DIR/lake --to DIR/out --format parquet --include " + tables));

        assertThat(codes).as(err.toString()).containsExactly(0, 0);
        assertThat(folder.resolve("out/export/tables").toFile().list()).hasSize(2);
        assertThat(pqax("check DIR/out/footprint.pqax")).isZero();
    }

    @Test
    void damagedAndForeignFilesInTheHistoryAreLeftOutOfTheReport() throws IOException {
        TestTable.simple(folder.resolve("lake/orders"));
        TestTable.simple(folder.resolve("other/strangers"));
        pqax("run --folder DIR/lake --to DIR/out --format csv");
        Path history = folder.resolve("out/footprints").toFile().listFiles()[0].toPath();
        Files.writeString(history.resolve("20200101T000000000Z.pqax"), "cut short");
        Files.writeString(history.resolve("notes.pqax"), "mine");
        pqax("collect --folder DIR/other --output " + history.resolve("20200102T000000000Z.pqax"));

        assertThat(pqax("run --folder DIR/lake --to DIR/out --format csv")).isZero();

        assertThat(err.toString().lines()).hasSize(2).allMatch(line -> line.contains("The report leaves out"));
        assertThat(folder.resolve("out/report.html"))
                .content()
                .contains("orders")
                .doesNotContain("strangers");
    }

    @ParameterizedTest
    @CsvSource({
        "report.html/file, No report was written, export/tables.csv",
        "export, the next run tries again, report.html"
    })
    void aFailedOutputCostsNeitherTheOtherNorTheFootprint(String obstacle, String message, String other) {
        TestTable.simple(folder.resolve("lake/orders"));
        new LocalStore(folder.resolve("out")).put(obstacle, new byte[0]);

        assertThat(pqax("run --folder DIR/lake --to DIR/out --format csv")).isEqualTo(2);

        assertThat(err.toString()).contains(message).doesNotContain("Exception");
        assertThat(folder.resolve("out").resolve(other)).isNotEmptyFile();
        assertThat(pqax("check DIR/out/footprint.pqax")).isZero();
    }

    @Test
    void theRunAfterAFailedExportAddsBothNights() {
        TestTable.simple(folder.resolve("lake/orders"));
        LocalStore outputs = new LocalStore(folder.resolve("out"));
        outputs.put("export", new byte[0]);
        assertThat(pqax("run --folder DIR/lake --to DIR/out --format parquet")).isEqualTo(2);
        outputs.delete("export");

        assertThat(pqax("run --folder DIR/lake --to DIR/out --format parquet")).isZero();

        for (String table : List.of("tables", "pqaz_targets")) {
            assertThat(folder.resolve("out/export").resolve(table).toFile().list())
                    .hasSize(2);
        }
        assertThat(folder.resolve("out/export/files")).doesNotExist();
    }

    @Test
    void aRepeatedOptionAndAFileOfTargetsEachGiveAnEstateOfAllTheirSources() throws IOException {
        TestTable.simple(folder.resolve("north/A.Lakehouse/Tables/orders"));
        TestTable.simple(folder.resolve("south/A.Lakehouse/Tables/returns"));
        Files.writeString(
                folder.resolve("targets.json"),
                "\uFEFF[{\"Name\": \"n\", \"local\": \"north\"},\r\n {\"name\": \"s\", \"local\": \"south\"},]\r\n");

        for (String sources :
                List.of("--local DIR/north --local DIR/south --local DIR/north", "--targets DIR/targets.json")) {
            assertThat(pqax("run --to DIR/out --format csv --export-to DIR/tables " + sources))
                    .as(err.toString())
                    .isZero();
            assertThat(folder.resolve("out/estate.html")).content(UTF_8).contains("orders", "returns");
            assertThat(folder.resolve("out/latest").toFile().list()).hasSize(2);
        }
        assertThat(Files.readAllLines(folder.resolve("tables/footprints.csv"))).hasSize(1 + 4);
    }

    @Test
    void verboseAddsAStackTraceToAFailure() {
        assertThat(pqax("collect --local DIR --output DIR/f.pqax")).isEqualTo(2);
        assertThat(err.toString()).doesNotContain("\tat ");
        assertThat(pqax("collect --local DIR --output DIR/f.pqax --verbose")).isEqualTo(2);
        assertThat(err.toString()).contains("\tat io.pqax.");
    }

    private int pqax(String arguments) {
        return Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Arrays.stream(arguments.split(" "))
                        .map(word -> word.replace("DIR", folder.toString()))
                        .toArray(String[]::new));
    }
}
