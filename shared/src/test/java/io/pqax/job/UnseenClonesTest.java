package io.pqax.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Finding;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Selection;
import io.pqax.collect.Source;
import io.pqax.collect.TestTable;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A clone that a run does not see still needs its files. */
class UnseenClonesTest {
    @TempDir
    Path folder;

    private Path north;
    private Path south;
    private TestTable orders;
    private Instant night = Instant.now();

    @BeforeEach
    void makeATableWithADeadFile() throws IOException {
        north = folder.resolve("North");
        south = folder.resolve("South");
        orders = Lakes.withDeadFile(north, "orders");
    }

    @Test
    void aCloneInAnotherSourceCountsWhileItCannotBeReadAndNotOnceItIsGone() throws IOException {
        TestTable.simple(Lakes.table(south, "other"));
        Lakes.cloneOf(orders, south, "snapshot");
        LocalStore tables = new LocalStore(Lakes.table(south, ""));
        assertThat(vacuums(run(local(north), local(south)))).isEmpty();

        tables.put("snapshot/_delta_log/00000000000000000000.json", "{".getBytes(UTF_8));
        assertThat(vacuums(run(local(north), local(south)))).isEmpty();
        assertThat(vacuums(run(local(north), local(south)))).isEmpty();
        try (Stream<Path> latest = Files.list(folder.resolve("out/latest"))) {
            assertThat(vacuums(new KeptFootprints(latest.toList(), null, null)
                            .advice(List.of())
                            .findings()))
                    .isEmpty();
        }

        tables.deleteFolder("snapshot");
        assertThat(vacuums(run(local(north), local(south)))).isNotEmpty();
    }

    @Test
    void aCloneThatIsExcludedFromOneNightOnStillCounts() throws IOException {
        Lakes.cloneOf(orders, north, "snapshot");
        run(local(north));

        Selection withoutClone = new Selection(List.of(), List.of("snapshot"), Selection.DEFAULT_DEPTH);
        assertThat(run(target(new Source.Local(north, List.of()), withoutClone)))
                .singleElement()
                .satisfies(finding -> assertThat(finding.remedy().whyNoSql()).contains("snapshot", "no-clone"));
    }

    @Test
    void aRunOfSomeTablesSparesAClonesFilesIfItsFolderKnowsTheClone() throws IOException {
        Lakes.cloneOf(orders, north, "snapshot");
        job().runOne(local(north));
        Selection onlyOrders = new Selection(List.of("orders"), List.of(), Selection.DEFAULT_DEPTH);
        Target part = Target.of(
                new Source.Local(north, List.of()),
                CollectOptions.DEFAULT.withSelection(onlyOrders),
                AdviceSettings.parse(Lakes.SETTINGS));

        for (int run = 0; run < 2; run++) {
            StoredNight landed = job().runOne(part).sources().get(0).night();
            assertThat(landed.findSummary().orElseThrow().findings())
                    .singleElement()
                    .satisfies(
                            finding -> assertThat(finding.remedy().whyNoSql()).contains("snapshot"));
        }
    }

    @Test
    void whatLiesBelowTheSearchDepthMayBeACloneAndIsNotResolved() throws IOException {
        Lakes.withDeadFile(north.resolve("a/b/c"), "deep");
        Source source = new Source.Folder(north);
        assertThat(vacuums(run(target(source, Selection.EVERYTHING)))).hasSize(4);

        FolderJob.Result shallow = job().runEstate(List.of(target(source, new Selection(List.of(), List.of(), 3))));

        assertThat(shallow.estate().findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.remedy().whyNoSql()).contains("a/b/c", "no-clone"));
        assertThat(shallow.sources()
                        .get(0)
                        .night()
                        .findSummary()
                        .orElseThrow()
                        .advice()
                        .resolved())
                .isEmpty();
    }

    private List<Finding> run(Target... targets) {
        return job().runEstate(List.of(targets)).estate().findings();
    }

    private FolderJob job() {
        night = night.plus(Duration.ofDays(1));
        return new FolderJob(folder.resolve("out"))
                .withClock(Clock.fixed(night, ZoneOffset.UTC))
                .withExport(
                        new LocalStore(folder.resolve("export")),
                        ExportOptions.of(ExportFormat.CSV).withoutDetails());
    }

    private static Target local(Path workspace) {
        return target(new Source.Local(workspace, List.of()), Selection.EVERYTHING);
    }

    private static Target target(Source source, Selection selection) {
        return Target.named(
                source.name(),
                source,
                CollectOptions.DEFAULT.withSelection(selection),
                AdviceSettings.parse(Lakes.SETTINGS));
    }

    private static List<String> vacuums(List<Finding> findings) {
        return findings.stream()
                .flatMap(finding -> finding.sql().stream())
                .filter(sql -> sql.startsWith("VACUUM"))
                .toList();
    }
}
