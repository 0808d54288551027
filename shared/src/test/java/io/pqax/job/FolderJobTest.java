package io.pqax.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.FindingStatus;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.collect.TestTable;
import io.pqax.estate.NightSummary;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.export.ReadBack;
import io.pqax.format.internal.Timestamps;
import io.pqax.internal.Failures;
import io.pqax.internal.Json;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import io.pqax.storage.LoopbackServer;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.storage.WritableStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderJobTest {
    @TempDir
    Path folder;

    private final List<String> log = new CopyOnWriteArrayList<>();
    private Instant night = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    @Test
    void aFailedSourceKeepsItsLastFiguresAndOneThatIsLeftOutLeavesTheEstate() throws IOException {
        for (String workspace : List.of("North", "South", "West")) {
            TestTable.simple(Lakes.table(folder.resolve(workspace), "orders" + workspace));
        }
        long stored = bytesIn("North") + bytesIn("South");
        job().runEstate(targets("North", "South", "West"));
        new LocalStore(folder).deleteFolder("South");

        FolderJob.Result second = job().runEstate(targets("North", "South"));

        assertThat(second.isWhole()).isFalse();
        assertThat(second.sources()).map(source -> source.failure() != null).containsExactly(false, true);
        assertThat(second.estate().totals().storedSize()).isEqualTo(stored);
        assertThat(out("latest").toFile().list()).hasSize(2).noneMatch(name -> name.startsWith("West"));
        assertThat(out("reports").toFile().list()).hasSize(2);
        assertThat(out("estate.html")).content(UTF_8).contains("ordersSouth").doesNotContain("ordersWest");
    }

    @Test
    void aCloneInAnotherSourceWithholdsTheDeletionFromItsFirstNightOn() throws IOException {
        TestTable source = Lakes.withDeadFile(folder.resolve("North"), "orders");
        TestTable.simple(Lakes.table(folder.resolve("South"), "other"));
        assertThat(statements(job().runEstate(targets("North", "South")))).anyMatch(sql -> sql.contains("VACUUM"));

        Lakes.cloneOf(source, folder.resolve("South"), "snapshot");

        assertThat(statements(job().runEstate(targets("North", "South")))).noneMatch(sql -> sql.contains("VACUUM"));
        assertThat(Files.readAllLines(out("export/pqaz_findings.csv")))
                .filteredOn(line -> line.endsWith("DRY RUN;"))
                .hasSize(1);
    }

    @Test
    void aFootprintInTheFolderIsAdvisedOnWithWhatItsRunKnewAndACopyElsewhereIsNot() throws IOException {
        Lakes.cloneOf(Lakes.withDeadFile(folder.resolve("North"), "orders"), folder.resolve("South"), "snapshot");
        job().runEstate(targets("North", "South"));
        StoredNight night =
                job().runEstate(targets("North", "South")).sources().get(0).night();
        Path latest = out("latest/" + night.history().folder() + ".pqax");
        Path kept = out("footprints/" + night.history().folder() + "/" + night.file());

        Path copy = Files.copy(latest, folder.resolve("copy.pqax"));
        assertThat(new KeptFootprints(List.of(copy), null, null).nightOf(copy)).isEmpty();
        for (Path file : List.of(latest, kept, Files.copy(latest, out("footprint.pqax")))) {
            for (KeptFootprints given : List.of(
                    new KeptFootprints(List.of(file), null, null),
                    new KeptFootprints(List.of(file), null, ofRun -> AdviceSettings.parse(Lakes.SETTINGS)))) {
                assertThat(given.nightOf(file).map(StoredNight::id)).contains(night.id());
                assertThat(given.advice(List.of()).findings()).singleElement().satisfies(finding -> {
                    assertThat(finding.status().state()).isEqualTo(FindingStatus.State.OPEN);
                    assertThat(finding.sql()).isEmpty();
                });
            }
        }
    }

    @Test
    void whenTheWorkspacesCannotBeListedThoseOfTheLastNightShowAsFailed() throws IOException {
        TestTable.simple(Lakes.table(folder.resolve("lake/North"), "orders"));
        Files.createDirectories(folder.resolve("lake/Reports/Monthly.Report"));
        try (DfsServer lake = new DfsServer(folder.resolve("lake"))) {
            Storage storage = new Storage(() -> DfsServer.credential(DfsServer.TOKEN), new Traffic(4));
            List<Target> every = List.of(Target.of(
                    new Source.Workspace(lake.endpoint(), "*", List.of()),
                    CollectOptions.DEFAULT,
                    AdviceSettings.DEFAULT));
            FolderJob.Collecting collecting = (target, file) ->
                    new SourceCollection(target.source()).withStorage(storage).to(file);
            FolderJob.Result first = job().withCollecting(storage, collecting).runEstate(every);
            lake.set("deny", ".*");
            FolderJob.Result second = job().withCollecting(storage, collecting).runEstate(every);

            assertThat(first.isWhole()).isTrue();
            assertThat(first.estate().json().findValuesAsText("target"))
                    .singleElement()
                    .asString()
                    .startsWith("North-");
            assertThat(second.isWhole()).isFalse();
            assertThat(second.estate().totals().storedSize()).isEqualTo(bytesIn("lake"));
            assertThat(second.estate().json().findValuesAsText("failure"))
                    .isNotEmpty()
                    .allMatch(why -> why.contains("could not be listed"));
        }
    }

    @Test
    void aFolderWithNothingButFootprintsIsTakenAsAHistory() throws IOException {
        Lakes.withDeadFile(folder.resolve("North"), "orders");
        Target target = targets("North").get(0);
        StoredNight first = job().runOne(target).sources().get(0).night();
        byte[] footprint = first.history().store().read(first.file());
        first.history().store().deleteFolder("");
        first.history().store().put(first.file(), footprint);

        StoredNight second = job().runOne(target).sources().get(0).night();

        assertThat(second.headline().at("/change/since").asText()).isEqualTo(first.id());
        assertThat(second.headline().at("/topFindings/0/state").asText()).isEqualTo("open");
        assertThat(Files.readAllLines(out("export/footprints.csv"))).hasSize(1 + 2);
    }

    @Test
    void aSourceThatFillsTheHeapKeepsNoOtherFromItsTurn() {
        TestTable.simple(Lakes.table(folder.resolve("South"), "orders"));

        FolderJob.Result result = job().withCollecting(SourceCollection.withoutCredential(1), (target, file) -> {
                    if (target.source().name().equals("North")) {
                        throw new OutOfMemoryError();
                    }
                    return new SourceCollection(target.source()).to(file);
                })
                .runEstate(targets("North", "South"));

        assertThat(result.sources().get(0).failure()).contains("does not fit the heap");
        assertThat(result.estate().totals().tables()).isEqualTo(1);
        assertThat(result.written()).contains(FolderJob.Output.ESTATE, FolderJob.Output.EXPORT);
    }

    @Test
    void theNextRunFinishesWhatAKilledRunLeft() throws IOException {
        TestTable.simple(Lakes.table(folder.resolve("North"), "orders"));
        Target target = targets("North").get(0);
        History history = job().runOne(target).sources().get(0).night().history();
        // Killed when its footprint was stored, and before anything was made of it.
        night = night.plusSeconds(60);
        new SourceCollection(target.source())
                .withClock(Clock.fixed(night, ZoneOffset.UTC))
                .to(out("footprints/" + target.name() + "/20990101T000000000Z.pqax"));
        Path draft = Files.createDirectories(out("export")).resolve(".1f2e.pqax-draft");
        Files.setLastModifiedTime(
                Files.createFile(draft), FileTime.from(Instant.now().minusSeconds(5)));
        Path notes = Files.createFile(out(".notes.tmp"));

        FolderJob.Result result = job().runOne(target);

        assertThat(result.isWhole()).isTrue();
        assertThat(history.newestFirst()).hasSize(3);
        assertThat(history.unexported()).isEmpty();
        assertThat(Files.readAllLines(out("export/footprints.csv"))).hasSize(1 + 3);
        assertThat(draft).doesNotExist();
        assertThat(notes).exists();
    }

    @Test
    void aNightsFootprintsShareACommitAndADamagedOneKeepsNoOtherOut() throws IOException {
        for (String workspace : List.of("North", "South", "West")) {
            TestTable.simple(Lakes.table(folder.resolve(workspace), "orders"));
        }
        LocalStore export = new LocalStore(out("export"));
        ExportOptions delta = ExportOptions.of(ExportFormat.DELTA);
        StoredNight first = job().withExport(export, delta)
                .runEstate(targets("North", "South", "West"))
                .sources()
                .get(0)
                .night();
        assertThat(out("export/footprints/_delta_log").toFile().list()).hasSize(1);
        first.history().store().deleteFolder("exported");
        first.history().store().put(first.file(), new byte[9]);

        FolderJob.Result second = job().withExport(export, delta).runEstate(targets("North", "South", "West"));

        assertThat(second.isWhole()).isTrue();
        assertThat(new ReadBack(out("export"), ExportFormat.DELTA).texts("footprints", "footprintId"))
                .hasSize(6)
                .doesNotHaveDuplicates();
        assertThat(log).anyMatch(line -> line.contains(first.file() + " was not exported"));
    }

    @Test
    void lostSummariesAreRebuiltAndADamagedFootprintCostsOnlyItsOwnNight() throws IOException {
        Lakes.withDeadFile(folder.resolve("North"), "orders");
        List<StoredNight> nights = new ArrayList<>();
        for (int count = 0; count < 3; count++) {
            nights.add(job().runOne(targets("North").get(0)).sources().get(0).night());
        }
        WritableStore store = nights.get(0).history().store();
        nights.forEach(each -> store.put(NightSummary.fileNameFor(each.file()), new byte[] {1}));
        store.put(nights.get(2).file(), new byte[] {1});

        StoredNight last =
                job().runOne(targets("North").get(0)).sources().get(0).night();

        assertThat(last.headline().at("/change/since").asText())
                .isEqualTo(nights.get(1).id());
        assertThat(last.headline().at("/topFindings/0/since").asText())
                .isEqualTo(Timestamps.format(nights.get(0).collectedAt()));
        assertThat(log)
                .anyMatch(line -> line.contains("leaves out")
                        && line.contains(nights.get(2).file()));
    }

    @Test
    void eachTeamIsToldOnceOfItsOwnFindingsAndAFailedPostLosesNothing() throws IOException {
        Lakes.overGuardrail(folder.resolve("North"), "wide_[x](y)_{{DATE}}");
        Lakes.overGuardrail(folder.resolve("South"), "wide_south");
        Map<String, List<JsonNode>> posts = new ConcurrentHashMap<>();
        AtomicInteger slackStatus = new AtomicInteger(404);
        try (LoopbackServer chat = new LoopbackServer(call -> {
            int status = call.path().equals("/slack") ? slackStatus.get() : 202;
            if (status < 300) {
                posts.computeIfAbsent(call.path(), path -> new ArrayList<>())
                        .add(Json.read(call.body(), JsonNode.class));
            }
            return new LoopbackServer.Answer(status, call.uri());
        })) {
            List<Webhook> webhooks = List.of(
                    new Webhook(
                            "ops <!channel>", Webhook.Kind.SLACK, "OPS_URL", chat.endpoint() + "/slack?sig=hunter2"),
                    new Webhook(null, Webhook.Kind.TEAMS, "ALL_URL", chat.endpoint() + "/teams?sig=hunter2"));
            assertThat(job().withWebhooks(webhooks)
                            .runEstate(targets("North", "South"))
                            .isWhole())
                    .isFalse();
            slackStatus.set(200);
            for (int count = 0; count < 2; count++) {
                assertThat(job().withWebhooks(webhooks)
                                .runEstate(targets("North", "South"))
                                .isWhole())
                        .isTrue();
            }
        }

        assertThat(log).singleElement().asString().contains("OPS_URL", "404").doesNotContain("hunter2");
        assertThat(posts.get("/slack")).singleElement().satisfies(message -> {
            assertThat(message.get("blocks"))
                    .allMatch(block -> block.at("/text/type").asText().equals("plain_text"));
            assertThat(message.toString())
                    .contains("Ops &lt;!channel&gt;", "wide_[x](y)")
                    .doesNotContain("<", "south");
        });
        assertThat(posts.get("/teams")).singleElement().satisfies(message -> {
            assertThat(message.at("/attachments/0/contentType").asText())
                    .isEqualTo("application/vnd.microsoft.card.adaptive");
            assertThat(message.findValuesAsText("type")).doesNotContain("TextBlock");
            assertThat(message.toString()).contains("wide_[x](y)", "wide_south").doesNotContain("{{");
        });
    }

    private FolderJob job() {
        night = night.plus(Duration.ofDays(1));
        return new FolderJob(out(""))
                .withClock(Clock.fixed(night, ZoneOffset.UTC))
                .withExport(
                        new LocalStore(out("export")),
                        ExportOptions.of(ExportFormat.CSV).withoutDetails())
                .withLog(new JobLog() {
                    @Override
                    public void warning(String message) {
                        if (!message.startsWith("No table matches")) {
                            log.add(message);
                        }
                    }

                    @Override
                    public void failure(String what, RuntimeException cause) {
                        log.add(what + " " + Failures.describe(cause));
                    }
                });
    }

    private List<Target> targets(String... workspaces) {
        return Stream.of(workspaces)
                .map(name -> Target.of(
                        new Source.Local(folder.resolve(name), List.of()),
                        CollectOptions.DEFAULT,
                        AdviceSettings.parse(Lakes.SETTINGS)))
                .toList();
    }

    private static List<String> statements(FolderJob.Result result) {
        return result.estate().findings().stream()
                .flatMap(finding -> finding.sql().stream())
                .toList();
    }

    private long bytesIn(String workspace) throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve(workspace))) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    private Path out(String path) {
        return folder.resolve("out").resolve(path);
    }
}
