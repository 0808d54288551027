package io.pqax.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Finding;
import io.pqax.advice.FindingStatus;
import io.pqax.advice.Rule;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.collect.TestTable;
import io.pqax.estate.Estate;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What one source's advice knows of the others, from night to night. */
class SeveralSourcesTest {
    private static final String THRESHOLDS = "\"thresholds\": {\"reclaimableSize\": 1, \"idleSize\": 1}";

    @TempDir
    Path folder;

    private DfsServer lake;
    private String settings = "{" + THRESHOLDS + "}";
    private Instant now = Instant.now();

    @BeforeEach
    void makeNorthAndSouth() throws IOException {
        Lakes.withDeadFile(workspace("North"), "orders");
        TestTable.simple(Lakes.table(workspace("South"), "other"));
        TestTable.simple(workspace("South").resolve("Silver.Lakehouse/Tables/raw"));
        lake = new DfsServer(folder.resolve("lake"));
    }

    @AfterEach
    void stop() {
        lake.close();
    }

    @Test
    void aCloneWhoseSourceIsLeftOutWithholdsTheDeletionForNinetyDays() {
        cloneInSouth();
        night("North", "South");

        assertThat(deletion(night("North")).sql()).isEmpty();
        now = now.plus(Duration.ofDays(88));
        assertThat(deletion(night("North")).sql()).isEmpty();
        now = now.plus(Duration.ofDays(1));
        assertThat(deletion(night("North")).script()).contains("VACUUM");
    }

    @ParameterizedTest
    @ValueSource(strings = {"South.*Tables/o(/|$)", "South.*Gold"})
    void aCopyIsNotResolvedWhileItsOriginalIsDenied(String denied) {
        copyToSouth();
        Finding first = only(night("North", "South").findings(), Rule.COPIED_TABLE);

        lake.set("deny", denied);
        night("North", "South");
        Estate third = night("North", "South");

        assertThat(third.totals().isAtLeast()).isTrue();
        assertThat(third.resolved()).isEmpty();
        assertThat(only(third.findings(), Rule.COPIED_TABLE).status().since())
                .isEqualTo(first.status().since());
    }

    @Test
    void aFindingOfAnEarlierNightNamesNoTableThatIsNowAnotherTeams() {
        copyToSouth();
        night("North", "South");

        settings = "{" + THRESHOLDS + ", \"teams\": {\"North\": \"Ops\", \"South\": \"Finance\"}}";
        new LocalStore(Lakes.table(workspace("South"), "o")).deleteFolder("");
        Estate estate = night("North", "South");

        assertThat(only(estate.resolved(), Rule.COPIED_TABLE).evidence()).contains("South/Gold/o");
        assertThat(only(estate.ofTeam("Ops").resolved(), Rule.COPIED_TABLE)
                        .status()
                        .state())
                .isEqualTo(FindingStatus.State.RESOLVED);
        assertThat(estate.ofTeam("Ops").findingsJson().toText()).doesNotContain("South");
    }

    private void cloneInSouth() {
        String needed = lake.endpoint() + "/North/Gold.Lakehouse/Tables/orders/old.parquet";
        TestTable.create(Lakes.table(workspace("South"), "snapshot"))
                .log(needed, TestTable.parquet(300).length)
                .commit();
    }

    /** With the shorter name, it is taken for the original. */
    private void copyToSouth() {
        LocalStore from = new LocalStore(Lakes.table(workspace("North"), "orders"));
        LocalStore to = new LocalStore(Lakes.table(workspace("South"), "o"));
        from.walk("", entry -> {
            if (entry.isFile()) {
                to.put(entry.path(), from.read(entry.path()));
            }
        });
    }

    private Estate night(String... workspaces) {
        now = now.plus(Duration.ofDays(1));
        Clock clock = Clock.fixed(now, ZoneOffset.UTC);
        Storage storage = new Storage(() -> DfsServer.credential(DfsServer.TOKEN), new Traffic(4));
        List<Target> targets = Stream.of(workspaces)
                .map(name -> Target.of(
                        new Source.Workspace(lake.endpoint(), name, List.of()),
                        CollectOptions.DEFAULT,
                        AdviceSettings.parse(settings)))
                .toList();
        return new FolderJob(folder.resolve("out"))
                .withClock(clock)
                .withExport(
                        new LocalStore(folder.resolve("export")),
                        ExportOptions.of(ExportFormat.CSV).withoutDetails())
                .withCollecting(
                        storage,
                        (target, file) -> new SourceCollection(target.source())
                                .withStorage(storage)
                                .withClock(clock)
                                .to(file))
                .runEstate(targets)
                .estate();
    }

    private Path workspace(String name) {
        return folder.resolve("lake").resolve(name);
    }

    private static Finding deletion(Estate estate) {
        return only(estate.findings(), Rule.RECLAIMABLE_BYTES);
    }

    private static Finding only(List<Finding> findings, Rule rule) {
        List<Finding> ofRule = findings.stream()
                .filter(finding -> finding.rule() == rule && finding.table().equals("orders"))
                .toList();
        assertThat(ofRule).hasSize(1);
        return ofRule.get(0);
    }
}
