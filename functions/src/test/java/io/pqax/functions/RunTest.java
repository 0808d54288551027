package io.pqax.functions;

import static io.pqax.functions.host.ReplayEngine.REAL_ACTIVITIES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.OrchestrationStatus;
import io.pqax.collect.TestTable;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.fabric.TestTenant;
import io.pqax.format.FootprintReader;
import io.pqax.format.RowSet;
import io.pqax.format.fields.ColumnBindingFields;
import io.pqax.format.fields.ModelBindingFields;
import io.pqax.functions.settings.Settings;
import io.pqax.functions.steps.StepResult;
import io.pqax.internal.Json;
import io.pqax.job.Lakes;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LocalStore;
import io.pqax.storage.RetryPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest extends AppFixture {
    private static final String START = "StartCollection";

    @Test
    void aSmallSourceTakesOneActivityAndNoWorkFileAndGivesWhatTheStepsGive() throws IOException {
        settings.remove("PQAX_CACHE_KEY");
        restart(Duration.ZERO);
        JsonNode whole = run("");
        assertThat(account.resolve("work")).doesNotExist();
        assertThat(stepsOf(whole)).containsExactly("CollectAll", "EndRun", "ReportRun", "AnnounceRun");

        hub.engine.activities = RunTest::stepByStep;
        JsonNode inSteps = run("");

        assertThat(stepsOf(inSteps)).startsWith("Discover", "CollectTable", "Assemble");
        assertThat(inSteps.at("/footprint/totals")).isEqualTo(whole.at("/footprint/totals"));
        assertThat(requestsOf(inSteps)).isPositive().isEqualTo(requestsOf(whole));
    }

    @Test
    void aSourceThatTurnsOutLargeGoesOnWithoutReadingAnythingTwice() {
        settings.remove("PQAX_CACHE_KEY");
        configure(Map.of("name", "sales", "local", SAMPLE.toString(), "filesPerSlice", 4));
        JsonNode handedOver = run("");
        hub.engine.activities = RunTest::stepByStep;
        JsonNode inSteps = run("");

        assertThat(stepsOf(handedOver)).startsWith("CollectTable", "ReadSlice").contains("Assemble");
        assertThat(handedOver.at("/footprint/totals")).isEqualTo(inSteps.at("/footprint/totals"));
        assertThat(requestsOf(handedOver)).isEqualTo(requestsOf(inSteps));
    }

    @Test
    void aTargetsModelsAreReadFromStorageAndOneThatIsMissingIsANote() throws IOException {
        TestTable.simple(Lakes.table(account.resolve("lake"), "orders"));
        new LocalStore(account.resolve("git"))
                .put(
                        "models/Revenue.SemanticModel/model.bim",
                        Json.bytes(TestTenant.definition(TestTenant.onSql("Sales", "Gold"), "dbo.orders")));
        try (DfsServer git = new DfsServer(account.resolve("git"))) {
            List<String> models = List.of(git.endpoint() + "/models", git.endpoint() + "/models/absent");
            configure(Map.of("name", "sales", "local", account.resolve("lake").toString(), "models", models));
            JsonNode run = run("");

            assertThat(run.at("/footprint/notes")).singleElement().asString().contains("absent");
            try (FootprintReader footprint = FootprintReader.open(
                    account.resolve("footprints/sales/" + run.get("id").asText() + ".pqax"))) {
                RowSet rows = footprint.summary();
                assertThat(TestTenant.values(rows, ModelBindingFields.SCHEMA, ModelBindingFields.MODEL_NAME))
                        .containsExactly("Revenue");
                assertThat(TestTenant.values(rows, ColumnBindingFields.SCHEMA, ColumnBindingFields.MODEL_COLUMN))
                        .containsExactly("Amount");
            }
        }
    }

    @Test
    void startsBeforeARunEndsGiveThatRunAndALaterOneGivesANewRun() throws IOException {
        List<String> ids = IntStream.range(0, 4)
                .parallel()
                .mapToObj(each -> start(""))
                .distinct()
                .toList();
        assertThat(ids).hasSize(1);
        assertThat(get("runs/" + ids.get(0)).get("status").asText()).isEqualTo("running");
        hub.runAll();

        assertThat(start("")).isNotEqualTo(ids.get(0));
        assertThat(get("runs/" + ids.get(0)).at("/footprint/totals/tables").asInt())
                .isEqualTo(7);
        assertThat(filesIn("work")).isEmpty();
        assertThat(hub.engine.payloads).noneMatch(payload -> payload.contains("2025-09-0"));
    }

    @Test
    void aStartThatWasCutShortIsFinishedByTheNext() {
        String id = start("");
        hub.instances.clear();
        assertThat(start("")).isEqualTo(id);
        assertThat(hub.instances).containsOnlyKeys(id);
    }

    @Test
    void anOrchestrationThatCrashedOrHangsIsAFailedRunAndBlocksNoOther() {
        String id = start("");
        hub.instances.put(id, OrchestrationStatus.ORCHESTRATION_STATUS_FAILED);
        assertThat(get("runs/" + id).get("status").asText()).isEqualTo("failed");
        String hanging = start("");
        assertThat(hanging).isNotEqualTo(id);

        restart(Duration.ofDays(1));
        assertThat(get("runs/" + hanging).get("status").asText()).isEqualTo("failed");
        assertThat(start("")).isNotEqualTo(hanging);
    }

    @Test
    void aNarrowedRunJoinsNoFullRunAndNeverBecomesLatest() throws IOException {
        String full = start("");
        JsonNode narrowed = run("{\"items\": [\"Sales.Lakehouse\"], \"tables\": [\"orders\", \"stores\"]}");
        String id = narrowed.get("id").asText();

        assertThat(get("targets/sales/footprints/" + id + "/tables")
                        .get("tables")
                        .findValuesAsText("label"))
                .containsExactlyInAnyOrder("orders", "stores");
        assertThat(get("targets/sales/footprints").findValuesAsText("id")).containsExactly(full);
        assertThat(filesIn("footprints")).noneMatch(file -> file.contains(id));
        List<String> cached = filesIn("cache");
        run("{\"tables\": [\"orders\"]}");
        assertThat(filesIn("cache")).isNotEmpty().isEqualTo(cached);
    }

    @Test
    void aTableWhoseActivityAlwaysDiesBecomesAnIssueAndOneThatDiesOnceDoesNot() {
        Set<String> tried = new HashSet<>();
        hub.engine.activities = (name, input) -> {
            if (name.equals(START) || readsTable(input, 2) || (readsTable(input, 4) && tried.add(input))) {
                throw new IllegalStateException("out of memory");
            }
            return REAL_ACTIVITIES.apply(name, input);
        };
        JsonNode run = run("");
        assertThat(run.get("status").asText()).isEqualTo("completed");
        assertThat(run.at("/footprint/issues").toString()).isEqualTo("{\"TableNotRead\":1}");
    }

    @Test
    void aTableThatWasNotReadOnOneNightIsNeitherAFallNorARise() {
        configure(Map.of("name", "sales", "local", SAMPLE.toString(), "level", 1));
        long live = run("").at("/footprint/totals/liveSize").asLong();
        interruptTables(() -> {
            throw new IllegalStateException("out of memory");
        });
        JsonNode unread = run("").get("footprint");
        hub.engine.activities = REAL_ACTIVITIES;
        JsonNode healed = run("").get("footprint");

        assertThat(unread.at("/totals/liveSize").asLong()).isLessThan(live);
        for (JsonNode night : List.of(unread, healed)) {
            assertThat(night.at("/change/totals"))
                    .filteredOn(JsonNode::isNumber)
                    .hasSize(9)
                    .allMatch(difference -> difference.asDouble() == 0);
            assertThat(night.at("/change/tablesChanged").asInt(1)).isZero();
        }
    }

    @Test
    void activitiesThatRunAgainAfterTheRunChangeNothing() throws IOException {
        configure(Map.of("name", "sales", "local", SAMPLE.toString(), "filesPerSlice", 4));
        List<Runnable> repeats = new ArrayList<>();
        hub.engine.activities = (name, input) -> {
            repeats.add(() -> REAL_ACTIVITIES.apply(name, input));
            REAL_ACTIVITIES.apply(name, input);
            // The host may also hand a result over as a JSON string.
            return Json.text(REAL_ACTIVITIES.apply(name, input));
        };
        JsonNode run = run("");
        repeats.forEach(Runnable::run);

        assertThat(run.at("/footprint/issues")).isEmpty();
        assertThat(get("runs/" + run.get("id").asText())).isEqualTo(run);
        assertThat(filesIn("footprints"))
                .filteredOn(file -> file.endsWith(".pqax"))
                .hasSize(1);
        assertThat(filesIn("work")).isEmpty();
    }

    @Test
    void aRunInWhichNoTableCouldBeReadFailsAndLandsNothing(@TempDir Path lake) throws IOException {
        Path log = Files.createDirectories(lake.resolve("A.Lakehouse/Tables/broken/_delta_log"));
        Files.writeString(log.resolve("00000000000000000000.json"), "not JSON");
        configure(Map.of("name", "sales", "local", lake.toString()));

        assertThat(run("").get("error").asText()).startsWith("No table could be read. Delta");
        assertThat(logged("run_failed")).hasSize(1);
        assertThat(filesIn("footprints")).isEmpty();
        assertThat(filesIn("work")).isEmpty();
    }

    @Test
    void aRunThatIsCancelledOrOutOfTimeStopsAndLeavesNothing() throws IOException {
        String id = start("");
        interruptTables(() -> json(send("DELETE", "runs/" + id, ""), 200));
        hub.runAll();
        assertThat(get("runs/" + id).get("status").asText()).isEqualTo("cancelled");

        interruptTables(() -> restart(Duration.ofHours(7)));
        JsonNode late = run("");
        assertThat(late.get("error").asText()).contains("360 minutes of PQAX_RUN_TIMEOUT_MINUTES");
        json(send("DELETE", "runs/" + late.get("id").asText(), ""), 409);
        assertThat(filesIn("footprints")).isEmpty();
        assertThat(filesIn("work")).isEmpty();
    }

    @Test
    void thousandsOfTablesFanOutInBoundedBatchesAndTheirRequestsAddUp() {
        List<Step> batches = steps(Step.Kind.READ_TABLES, 2000);
        List<String> assemblies = new ArrayList<>();
        hub.engine.activities = (name, input) -> {
            if (name.equals("FindBacklog")) {
                return REAL_ACTIVITIES.apply(name, input);
            }
            JsonNode step = Json.read(input, JsonNode.class).path("step");
            StepResult result =
                    switch (name.equals(START) ? "DISCOVER" : step.path("kind").asText()) {
                        case "DISCOVER" -> StepResult.collected(StepOutcome.found(2000, batches));
                        case "READ_TABLES" ->
                            StepResult.collected(StepOutcome.then(steps(
                                    Step.Kind.READ_SLICE,
                                    step.path("name").asText().equals("7") ? 450 : 0)));
                        case "READ_SLICE" -> StepResult.collected(StepOutcome.NOTHING);
                        default -> StepResult.doneIf(!name.equals("Assemble") || assemblies.add(input));
                    };
            return Json.text(result.withCounts(1, 10));
        };

        run("");

        int steps = 1 + 2000 + 450;
        assertThat(assemblies)
                .singleElement()
                .asString()
                .contains("\"requests\":" + steps + ",\"bytesRead\":" + steps * 10);
        assertThat(hub.engine.largestFanOut).isEqualTo(200);
        // Above 45 KB a message goes through a blob. Only the list of all batches may be that long.
        assertThat(hub.engine.payloads)
                .filteredOn(payload -> payload.length() > 45_000)
                .hasSize(1);
    }

    @Test
    void aRunComesBackAfterAnOutageAndFailsIfThatNeverEnds() throws IOException {
        try (DfsServer lake = new DfsServer(SAMPLE.getParent())) {
            configure(Map.of("name", "sales", "endpoint", lake.endpoint(), "workspace", "workspace", "level", 1));
            settings.remove("PQAX_CACHE_KEY");
            RetryPolicy quick =
                    new RetryPolicy(2, Duration.ofMillis(1), Duration.ofSeconds(30), Duration.ofSeconds(30));
            App.install(
                    new App(Settings.of(settings), DfsServer.credential(DfsServer.TOKEN), Clock.systemUTC(), quick));

            failTablesFor(lake, 5);
            JsonNode recovered = run("");
            failTablesFor(lake, Integer.MAX_VALUE);
            JsonNode lost = run("");

            assertThat(recovered.get("status").asText()).isEqualTo("completed");
            assertThat(recovered.at("/footprint/issues")).isEmpty();
            assertThat(lost.get("status").asText()).isEqualTo("failed");
            assertThat(logged("step_completed"))
                    .filteredOn(line -> line.has("outage"))
                    .hasSizeGreaterThanOrEqualTo(5 + 10);
            assertThat(get("targets/sales/footprints").findValuesAsText("id"))
                    .containsExactly(recovered.get("id").asText());
        }
    }

    @Test
    void theTimerStartsEveryTargetAndPurgedRunsStillAnswer() {
        configure(
                Map.of("name", "gone", "local", account.resolve("missing").toString()),
                Map.of("name", "sales", "local", SAMPLE.toString(), "level", 1));
        fire("Nightly", "{}");
        hub.runAll();
        fire("PurgeHistory", "{}");

        assertThat(hub.instances).isEmpty();
        assertThat(Instant.ofEpochSecond(hub.purged.getCreatedTimeTo().getSeconds()))
                .isBefore(Instant.now().minus(Duration.ofDays(13)));
        assertThat(logged("run_started"))
                .map(line -> get("runs/" + line.get("run").asText()))
                .map(run -> run.get("target").asText() + " " + run.get("status").asText())
                .containsExactlyInAnyOrder("gone failed", "sales completed");
    }

    private List<String> stepsOf(JsonNode run) {
        return logged("step_completed").stream()
                .filter(line -> line.path("run").equals(run.get("id")))
                .map(line -> line.get("step").asText())
                .toList();
    }

    private long requestsOf(JsonNode run) {
        Path file = account.resolve("footprints/sales/" + run.get("id").asText() + ".pqax");
        return FootprintReader.manifestOf(file, null).collection().requestCount();
    }

    private void failTablesFor(DfsServer lake, int rounds) {
        hub.engine.activities = (name, input) -> {
            JsonNode step = Json.read(input, JsonNode.class).path("step");
            boolean isDown = step.path("kind").asText().equals("READ_TABLES")
                    && step.path("outages").asInt() < rounds;
            lake.set("faults", isDown ? 1 : 0);
            return stepByStep(name, input);
        };
    }

    private static List<Step> steps(Step.Kind kind, int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> Step.of(kind, "" + number, 1))
                .toList();
    }

    private static boolean readsTable(String input, int position) {
        JsonNode step = Json.read(input, JsonNode.class).path("step");
        return step.path("kind").asText().equals("READ_TABLES")
                && Json.read(step, Step.class).tables().contains(position);
    }

    private void interruptTables(Runnable interruption) {
        hub.engine.activities = (name, input) -> {
            if (readsTable(input, 3)) {
                interruption.run();
            }
            return stepByStep(name, input);
        };
    }

    /** Loses the activity that would collect a small source whole, so that each step gets an activity. */
    private static String stepByStep(String name, String input) {
        if (name.equals(START)) {
            throw new IllegalStateException("lost its worker");
        }
        return REAL_ACTIVITIES.apply(name, input);
    }
}
