package io.pqax.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.collect.TestTable;
import io.pqax.job.Lakes;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that read footprints agree with the run in whose folder those lie. */
class RunFolderTest {
    private static final String VACUUM = "DRY RUN";

    @TempDir
    static Path folder;

    private static Path north;
    private static Path elsewhere;
    private static Path settings;

    /** North has a dead file, which a clone in South still needs. */
    @BeforeAll
    static void runTwoNights() throws IOException {
        Lakes.cloneOf(Lakes.withDeadFile(folder.resolve("North"), "orders"), folder.resolve("South"), "snapshot");
        TestTable.simple(Lakes.table(folder.resolve("West"), "other"));
        settings = Files.writeString(
                folder.resolve("settings.json"),
                Lakes.SETTINGS.replaceFirst("\\{", "{\"Prices\": {\"currency\": \"EUR\", \"hot\": 1e6},"));
        for (int night = 0; night < 2; night++) {
            pqax(
                    0,
                    "run",
                    "--local",
                    folder.resolve("North"),
                    "--local",
                    folder.resolve("South"),
                    "--to",
                    folder.resolve("out"),
                    "--settings",
                    settings,
                    "--no-cache",
                    "--format",
                    "csv");
        }
        north = footprintsIn("out/latest", "North")[0];
        elsewhere = folder.resolve("west.pqax");
        pqax(0, "collect", "--local", folder.resolve("West"), "--output", elsewhere);
    }

    @Test
    void usageHasTheRunsPricesAndTeamsUnlessOthersAreGiven() throws IOException {
        assertThat(pqax(0, "usage", north, "--by", "team"))
                .contains("EUR a month")
                .isEqualTo(pqax(0, "usage", north, "--by", "team", "--settings", settings));
        assertThat(pqax(0, "usage", north, "--settings", Files.writeString(folder.resolve("none.json"), "{}")))
                .contains("USD a month");
    }

    @Test
    void noCommandAdvisesTheDeletionThatTheRunWithheld() throws IOException {
        Path copy = Files.copy(north, folder.resolve("copy.pqax"));
        assertThat(pqax(0, "show", copy, "--settings", settings)).contains(VACUUM);
        Path[] nights = footprintsIn("out/footprints", "North");

        assertThat(Stream.of(
                        pqax(0, "show", north),
                        pqax(0, "show", north, "--sku", "F2"),
                        pqax(0, "advise", north, "--sku", "F2"),
                        pqax(0, "advise", nights[0], nights[1]),
                        pqax(0, "advise", north, "--earlier", nights[0]),
                        pqax(0, "advise", north, elsewhere, "--settings", settings),
                        page(north),
                        page(nights[0], nights[1]),
                        page(north, elsewhere, "--settings", settings),
                        findings("plain", "--findings"),
                        findings("earlier", "--earlier=" + nights[0])))
                .allSatisfy(text -> assertThat(text)
                        .contains("reclaimable-bytes", "snapshot")
                        .doesNotContain(VACUUM));
    }

    @Test
    void theExportHasTheRunsCosts() throws IOException {
        String target = north.getFileName().toString().replace(".pqax", "");
        pqax(0, "export", north, "--to", folder.resolve("costs"), "--target", target);

        assertThat(Files.readAllLines(folder.resolve("out/export/pqaz_storage.csv")))
                .containsAll(Files.readAllLines(folder.resolve("costs/pqaz_storage.csv")));
    }

    @Test
    void costsInTwoCurrenciesAreNotAddedUp() {
        for (String command : new String[] {"usage", "advise"}) {
            assertThat(pqax(2, command, north, elsewhere)).contains("EUR and USD", "--settings");
        }
    }

    @Test
    void onlyAPatternThatNoSourceUsesIsWarnedOf() throws IOException {
        Path typed = write("typed.json", "{'tables': {'other': {}, 'orders': {}, 'ordres': {}}}");
        Path to = folder.resolve("patterns");
        String ran = pqax(
                0,
                "run",
                "--local",
                folder.resolve("North"),
                "--local",
                folder.resolve("West"),
                "--to",
                to,
                "--settings",
                typed,
                "--no-cache",
                "--format",
                "csv");
        Path[] latest = footprintsIn("patterns/latest", "");

        assertThat(Stream.of(ran, pqax(0, "advise", latest[0], latest[1])))
                .allSatisfy(text ->
                        assertThat(text).containsOnlyOnce("No table matches").contains("\"ordres\""));
    }

    @Test
    void showSaysThatAFindingWasAccepted() throws IOException {
        Path accepting = write("accept.json", """
                {'thresholds': {'reclaimableSize': '1\u00a0KiB'},
                 'accept': [{'rule': 'reclaimable-bytes', 'table': 'orders', 'until': '2999-01-01', 'reason': 'Audit'}]}""");

        assertThat(pqax(0, "show", north, "--settings", accepting)).contains("accepted", "Audit");
    }

    @Test
    void theUsualMistakesGetTheirWayOut() throws IOException {
        assertThat(pqax(
                        0,
                        "usage",
                        north,
                        "--by=team",
                        "--settings",
                        write("swapped.json", "{'teams': {'Ops': 'North'}}")))
                .contains("Teams that own nothing here");
        assertThat(pqax(2, "usage", north, "--settings", write("list.json", "{'teams': {'Ops': ['North']}}")))
                .contains("The pattern comes first");
        assertThat(pqax(2, "run", "--targets", write("windows.json", "[{'name': 'a', 'folder': 'C:\\lake'}]")))
                .contains("double each backslash");
        assertThat(pqax(2, "show", north, elsewhere, "orders")).contains("Usage: pqax show", "[TABLE]");
        for (String command : new String[] {"usage", "advise", "check", "info"}) {
            assertThat(pqax(2, command, folder.resolve("out"))).contains("is a folder", "latest/*.pqax");
        }
        assertThat(refusalOfWebhook("")).contains("PQAX_NO_SUCH_HOOK is not set", "environment variable");
        assertThat(refusalOfWebhook(", 'team': ' '")).contains("team is empty");
    }

    private static String refusalOfWebhook(String more) throws IOException {
        Path hooks = write("hooks.json", "[{'kind': 'slack', 'urlSetting': 'PQAX_NO_SUCH_HOOK'" + more + "}]");
        return pqax(
                2,
                "run",
                "--local",
                folder.resolve("West"),
                "--to",
                folder.resolve("hooks"),
                "--no-cache",
                "--webhooks",
                hooks);
    }

    private static Path write(String name, String json) throws IOException {
        return Files.writeString(folder.resolve(name), json.replace('\'', '"'));
    }

    private static String page(Object... arguments) throws IOException {
        Path page = folder.resolve("page.html");
        pqax(
                0,
                Stream.concat(Stream.of("report", "--output", page), Stream.of(arguments))
                        .toArray());
        return Files.readString(page);
    }

    private static String findings(String export, String option) throws IOException {
        pqax(0, "export", north, "--to", folder.resolve(export), option);
        return Files.readString(folder.resolve(export).resolve("pqaz_findings.csv"));
    }

    private static Path[] footprintsIn(String place, String source) throws IOException {
        Path root = folder.resolve(place);
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> root.relativize(file).toString().matches(source + ".*\\.pqax"))
                    .sorted()
                    .toArray(Path[]::new);
        }
    }

    private static String pqax(int exitCode, Object... arguments) {
        StringWriter text = new StringWriter();
        PrintWriter both = new PrintWriter(text);
        int code = Main.run(
                both, both, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        assertThat(code).as(text.toString()).isEqualTo(exitCode);
        return text.toString();
    }
}
