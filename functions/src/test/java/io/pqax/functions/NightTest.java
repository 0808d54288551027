package io.pqax.functions;

import static io.pqax.functions.host.ReplayEngine.REAL_ACTIVITIES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.Pqax;
import io.pqax.collect.TestTable;
import io.pqax.functions.footprints.Arrival;
import io.pqax.functions.host.AppFunction;
import io.pqax.functions.host.HttpCall;
import io.pqax.functions.steps.StepResult;
import io.pqax.internal.Json;
import io.pqax.job.Lakes;
import io.pqax.storage.LocalStore;
import io.pqax.storage.LoopbackServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NightTest extends AppFixture {
    @TempDir
    Path lake;

    private TestTable orders;

    @BeforeEach
    void makeTwoWorkspaces() throws IOException {
        orders = Lakes.withDeadFile(lake.resolve("North"), "orders");
        TestTable.simple(Lakes.table(lake.resolve("South"), "ledger"));
        settings.put("PQAX_ADVICE", Lakes.SETTINGS);
        configureWorkspaces();
    }

    @Test
    void theEstateIsServedWhenTheRunsHaveEndedAndATeamSeesOnlyItsOwn() {
        json(send("GET", "estate", ""), 404);

        assertThat(json(send("POST", "runs", ""), 202).findValuesAsText("target"))
                .containsExactly("north", "south");
        hub.runAll();

        assertThat(get("estate").at("/totals/tables").asInt()).isEqualTo(2);
        assertThat(get("estate?team=finance").at("/totals/tables").asInt()).isEqualTo(1);
        assertThat(get("estate/findings").toString()).contains("orders");
        assertThat(get("estate/findings?team=Finance").toString()).doesNotContain("orders");
        HttpCall.Answer page = send("GET", "estate/report?team=Finance", "");
        assertThat(page.getHeader("Referrer-Policy")).isEqualTo("no-referrer");
        assertThat(page.getBody()).contains("<html", "ledger").doesNotContain("orders");
        json(send("GET", "estate?team=../whole", ""), 404);
        assertThat(logged("estate_built")).hasSize(1);
    }

    @Test
    void aSourceThatFailedTonightKeepsItsFiguresAndSaysWhy() {
        night();
        new LocalStore(lake).deleteFolder("South");
        night();

        assertThat(get("estate").at("/totals/tables").asInt()).isEqualTo(2);
        assertThat(get("estate").toString())
                .contains(logged("run_failed").get(0).get("error").asText());
    }

    @ParameterizedTest
    @ValueSource(strings = {"North", "South"})
    void aNarrowedRunSparesTheClonesThatItsTargetKnows(String workspace) throws IOException {
        night();
        assertThat(narrowedAdvice()).contains("VACUUM delta.");
        Lakes.cloneOf(orders, lake.resolve(workspace), "snapshot");
        night();

        assertThat(narrowedAdvice()).contains("snapshot").doesNotContain("VACUUM delta.");
    }

    @Test
    void aNightsExportWaitsUntilItsAdviceHasSeenTheClonesOfOtherTargets() throws IOException {
        Lakes.cloneOf(orders, lake.resolve("South"), "snapshot");
        List<Boolean> waits = new ArrayList<>();
        hub.engine.activities = (name, input) -> {
            if (name.equals("LinkTargets")) {
                waits.add(exportWaits());
                assertThat(get("targets/north/footprints/latest/advice").toString())
                        .contains("VACUUM delta.");
                assertThat(get("targets/north/footprints/latest").toString())
                        .contains("reclaimable")
                        .doesNotContain("VACUUM delta.");
            }
            return REAL_ACTIVITIES.apply(name, input);
        };
        night();
        waits.add(exportWaits());

        assertThat(waits).containsExactly(true, false);
        String id = get("targets/north/footprints/latest").get("id").asText();
        assertThat(List.of(
                        get("estate/findings").toString(),
                        get("targets/north/footprints/latest").toString(),
                        get("targets/north/footprints/latest/advice").toString(),
                        Files.readString(account.resolve("footprints/north/" + id + ".html"))))
                .allSatisfy(text -> assertThat(text).contains("orders").doesNotContain("VACUUM delta."));
    }

    @Test
    void anEarlierFootprintThatCannotBeUsedIsLogged() {
        night();
        String id = get("targets/north/footprints/latest").get("id").asText();
        new LocalStore(account).delete("footprints/north/" + id + ".summary.json.gz");
        new LocalStore(account).put("footprints/north/" + id + ".pqax", new byte[1]);

        json(send("POST", "targets/north/runs", ""), 202);
        hub.runAll();

        assertThat(logged("run_failed")).isEmpty();
        assertThat(logged("footprint_skipped"))
                .isNotEmpty()
                .allMatch(line -> line.get("error").asText().contains("north/" + id + ".pqax"));
    }

    @Test
    void theNextNightExportsWhatIsLeftAndClearsTheWorkOfALostRun() throws IOException {
        hub.engine.activities = (name, input) -> {
            if (name.equals("ExportTogether") || name.equals("ExportFootprint")) {
                throw new IllegalStateException("the capacity is paused");
            }
            return REAL_ACTIVITIES.apply(name, input);
        };
        night();
        hub.engine.activities = REAL_ACTIVITIES;
        String lost = logged("run_started").get(0).get("run").asText();
        new LocalStore(account).put("work/" + lost + "/fragment", new byte[1]);
        assertThat(logged("export_completed")).isEmpty();

        night();

        assertThat(logged("export_completed"))
                .hasSize(4)
                .anyMatch(line -> line.get("run").asText().equals(lost));
        assertThat(filesIn("work")).isEmpty();
    }

    @Test
    void aNightExportsItsFootprintsInOneCommitAndTheirEventsThenCostOneActivityEach() throws IOException {
        night();
        List<String> activities = new ArrayList<>();
        hub.engine.activities = (name, input) -> {
            activities.add(name);
            return REAL_ACTIVITIES.apply(name, input);
        };

        announceBlobs();

        assertThat(activities).containsExactly("AwaitNight", "AwaitNight");
        assertThat(logged("export_completed")).hasSize(2);
        assertThat(filesIn("export/tables")).hasSize(2);
        assertThat(account.resolve("export/tables/_delta_log/00000000000000000000.json"))
                .content()
                .contains(
                        "pqax:"
                                + get("targets/north/footprints/latest")
                                        .get("footprintId")
                                        .asText(),
                        "pqax:"
                                + get("targets/south/footprints/latest")
                                        .get("footprintId")
                                        .asText());
    }

    @Test
    void theTriggerExportsANightsOnlyFootprint() throws IOException {
        configure(Map.of("name", "north", "local", lake.resolve("North").toString()));
        night();
        assertThat(logged("export_completed")).isEmpty();

        announceBlobs();

        assertThat(logged("export_completed")).hasSize(1);
    }

    @Test
    void aFootprintThatWasReplacedDuringTheNightIsRejectedAndKeepsNoOtherOutOfTheExport() {
        hub.engine.activities = (name, input) -> {
            if (name.equals("FindBacklog")) {
                String id = get("targets/north/footprints/latest").get("id").asText();
                new LocalStore(account).put("footprints/north/" + id + ".pqax", new byte[9]);
            }
            return REAL_ACTIVITIES.apply(name, input);
        };

        night();

        assertThat(logged("footprint_rejected")).singleElement().asString().contains("north");
        assertThat(logged("export_completed")).singleElement().asString().contains("south");
    }

    @Test
    void aNightWhoseTargetsWereNotComparedExportsNothing() {
        hub.engine.activities = (name, input) ->
                name.equals("LinkTargets") ? Json.text(StepResult.doneIf(false)) : REAL_ACTIVITIES.apply(name, input);

        night();

        assertThat(logged("export_completed")).isEmpty();
        assertThat(exportWaits()).isTrue();
    }

    @Test
    void aHistoryThatWasExportedBeforeMarksWereKeptIsNotDeliveredAgain() throws IOException {
        settings.put("PQAX_BLOB_EVENTS", "false");
        configureWorkspaces();
        night();
        new LocalStore(account).deleteFolder("footprints/north/exported");
        night();

        assertThat(logged("export_completed")).hasSize(4);
        assertThat(filesIn("footprints/north/exported")).hasSize(2);
    }

    @Test
    void withoutBlobEventsANightExportsItsOwnAndATimerFindsDroppedFiles() throws IOException {
        fire("FindDropped", "{}");
        assertThat(hub.instances).isEmpty();
        settings.put("PQAX_BLOB_EVENTS", "false");
        configureWorkspaces();
        night();
        assertThat(logged("export_completed")).hasSize(2);

        Pqax.collect(lake.resolve("South")).to(account.resolve("footprints/partner #1/week.pqax"));
        fire("FindDropped", "{}");
        fire("FindDropped", "{}");
        hub.runAll();

        assertThat(logged("export_completed")).hasSize(3).last().asString().contains("partner #1");
    }

    @Test
    void onlyTheNightOfAllTargetsPostsADigest() throws IOException {
        Lakes.overGuardrail(lake.resolve("South"), "wide");
        List<String> posts = new CopyOnWriteArrayList<>();
        try (LoopbackServer chat = new LoopbackServer(call -> {
            posts.add(new String(call.body(), UTF_8));
            return new LoopbackServer.Answer(202, "");
        })) {
            settings.put("PQAX_WEBHOOKS", "[{\"team\": \"Finance\", \"kind\": \"Teams\", \"urlSetting\": \"HOOK\"}]");
            settings.put("HOOK", chat.endpoint() + "/hook");
            configureWorkspaces();
            json(send("POST", "targets/south/runs", ""), 202);
            hub.runAll();
            assertThat(get("estate").at("/totals/tables").asInt()).isEqualTo(2);
            assertThat(posts).isEmpty();
            night();
            night();
        }
        assertThat(posts).singleElement().asString().contains("South/Gold/wide");
    }

    @Test
    void aNewSeriousFindingRaisesOneEventEvenIfTheTopicRefusesItAtFirst() throws IOException {
        Lakes.overGuardrail(lake.resolve("South"), "wide");
        List<JsonNode> events = new CopyOnWriteArrayList<>();
        AtomicBoolean isRefusing = new AtomicBoolean(true);
        try (LoopbackServer topic = new LoopbackServer(call -> {
            if (!isRefusing.get()) {
                Json.read(call.body(), JsonNode.class).forEach(events::add);
            }
            return new LoopbackServer.Answer(isRefusing.get() ? 403 : 200, "");
        })) {
            settings.put("PQAX_TOPIC_ENDPOINT", topic.endpoint() + "/api/events");
            configureWorkspaces();
            night();
            isRefusing.set(false);
            night();
            night();
        }
        assertThat(events)
                .filteredOn(event -> event.get("type").asText().endsWith("estate.built"))
                .hasSize(2);
        assertThat(events)
                .filteredOn(event -> event.get("type").asText().equals("io.pqax.findings.new"))
                .singleElement()
                .satisfies(event -> assertThat(event.at("/data/findings").findValuesAsText("table"))
                        .containsExactly("wide"));
    }

    private boolean exportWaits() {
        String id = get("targets/north/footprints/latest").get("id").asText();
        String answer = REAL_ACTIVITIES.apply("AwaitNight", Json.text(new Arrival("north", id)));
        return Json.read(answer, StepResult.class).status() == StepResult.Status.EMPTY;
    }

    private void announceBlobs() throws IOException {
        filesIn("footprints").forEach(blob -> AppFunction.blobLanded(blob, hub.binding()));
        hub.runAll();
    }

    private String narrowedAdvice() {
        String id = json(send("POST", "targets/north/runs", "{\"tables\": [\"orders\"]}"), 202)
                .get("id")
                .asText();
        hub.runAll();
        return get("targets/north/footprints/" + id + "/advice").toString();
    }

    private void configureWorkspaces() {
        configure(
                Map.of("name", "north", "local", lake.resolve("North").toString()),
                Map.of("name", "south", "local", lake.resolve("South").toString()));
    }

    private void night() {
        fire("Nightly", "{}");
        hub.runAll();
    }
}
