package io.pqax.functions;

import static io.pqax.functions.host.ReplayEngine.REAL_ACTIVITIES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.OrchestrationStatus;
import io.pqax.collect.TableList;
import io.pqax.functions.steps.StepResult;
import io.pqax.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
        assertThat(filesIn("cache")).hasSizeGreaterThan(7).isEqualTo(cached);
    }

    @Test
    void aTableWhoseActivityAlwaysDiesBecomesAnIssueAndOneThatDiesOnceDoesNot() {
        Set<String> tried = new HashSet<>();
        hub.engine.activities = (name, input) -> {
            if (name.equals("CollectTable") && (tried.add(input) || input.contains("\"index\":2"))) {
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
            assertThat(night.at("/change/totals")).hasSize(7).allMatch(difference -> difference.asLong(1) == 0);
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
        List<TableList> lists = IntStream.range(0, 10)
                .mapToObj(list -> new TableList("l" + list, 200))
                .toList();
        List<String> assemblies = new ArrayList<>();
        hub.engine.activities = (name, input) -> Json.text((switch (name) {
                    case "Discover" -> StepResult.found(lists, 0);
                    case "CollectTable" -> StepResult.found(List.of(), input.contains("\"l3\",\"index\":7}") ? 450 : 0);
                    default -> StepResult.doneIf(!name.equals("Assemble") || assemblies.add(input));
                })
                .withCounts(1, 10));
        run("");

        int steps = 1 + 2000 + 450 + 1;
        assertThat(assemblies)
                .singleElement()
                .asString()
                .contains("\"requests\":" + steps + ",\"bytes\":" + steps * 10);
        assertThat(hub.engine.largestFanOut).isEqualTo(200);
        assertThat(hub.engine.payloads).allMatch(payload -> payload.length() < 1000);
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
                .map(line ->
                        get("runs/" + line.get("run").asText()).get("status").asText())
                .containsExactly("failed", "completed");
    }

    private void interruptTables(Runnable interruption) {
        hub.engine.activities = (name, input) -> {
            if (name.equals("CollectTable") && input.contains("\"index\":3")) {
                interruption.run();
            }
            return REAL_ACTIVITIES.apply(name, input);
        };
    }
}
