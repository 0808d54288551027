package io.pqax.functions;

import static io.pqax.functions.footprints.ExportFunctions.LARGEST_TRIGGER_BYTES;
import static io.pqax.functions.host.ReplayEngine.REAL_ACTIVITIES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import io.pqax.functions.host.AppFunction;
import io.pqax.functions.steps.StepResult;
import io.pqax.internal.Json;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeliveryTest extends AppFixture {
    @Test
    void aDroppedFootprintIsCataloguedAndExportedOnceAlthoughTheExportFailsForHours() throws IOException {
        String narrowed = run("{\"tables\": [\"stores\"]}").get("id").asText();
        hub.engine.activities = (name, input) -> {
            if (name.equals("ExportFootprint") && logged("export_failed").size() < 2) {
                throw new IllegalStateException("the capacity is paused");
            }
            return REAL_ACTIVITIES.apply(name, input);
        };
        byte[] footprint = Files.readAllBytes(account.resolve("runs/" + narrowed + "/" + narrowed + ".pqax"));
        drop("sales/week 1.pqax", footprint);
        drop("sales/week 1.pqax", footprint);

        JsonNode latest = get("targets/sales/footprints/latest");
        assertThat(latest.get("id").asText()).isEqualTo("week 1");
        assertThat(latest.at("/totals/tables").asInt()).isEqualTo(1);
        assertThat(account.resolve("footprints/sales/week 1.html")).isNotEmptyFile();
        assertThat(logged("export_completed")).hasSize(2);
        assertThat(filesIn("export/pqaz_targets"))
                .filteredOn(file -> file.endsWith(".parquet"))
                .hasSize(1);
    }

    @Test
    void aFileThatIsNoFootprintIsSetAsideWithTheReasonAndNotTriedAgain() throws IOException {
        drop("sales/notes.pqax", "shopping list".getBytes());

        assertThat(filesIn("footprints")).isEmpty();
        assertThat(account.resolve("rejected/sales/notes.pqax")).hasContent("shopping list");
        assertThat(account.resolve("rejected/sales/notes.pqax.txt")).content().containsIgnoringCase("zip");
        assertThat(logged("footprint_rejected")).hasSize(1);
        assertThat(logged("step_failed")).isEmpty();
        assertThat(filesIn("export")).isEmpty();
    }

    @Test
    void eventsOfOtherBlobsAndOfBlobsThatAreGoneDoNothing() {
        announce("sales/a.html");
        assertThat(hub.instances).isEmpty();
        announce("sales/deleted.pqax");
        assertThat(logged("step_completed")).hasSize(1);
        assertThat(logged("export_failed")).isEmpty();
    }

    @Test
    void aRunDeliversItsOwnFootprintOnlyIfItIsTooLargeForTheTrigger() throws IOException {
        configure(Map.of("name", "sales", "local", SAMPLE.toString(), "include", List.of("stores")));
        List<Long> sizes = new ArrayList<>();
        for (long size : List.of(LARGEST_TRIGGER_BYTES, LARGEST_TRIGGER_BYTES + 1)) {
            hub.engine.activities = (name, input) -> {
                String result = REAL_ACTIVITIES.apply(name, input);
                if (!name.equals("Assemble")) {
                    return result;
                }
                sizes.add(Json.read(result, StepResult.class).footprintSize());
                return Json.text(StepResult.landed(size));
            };
            assertThat(logged("export_completed")).isEmpty();
            run("");
        }
        String id = get("targets/sales/footprints/latest").get("id").asText();
        run("{\"tables\": [\"stores\"]}");

        assertThat(sizes.get(1)).isEqualTo(Files.size(account.resolve("footprints/sales/" + id + ".pqax")));
        assertThat(logged("export_completed"))
                .map(line -> line.get("run").asText())
                .containsExactly(id);
        assertThat(logged("export_failed")).isEmpty();
    }

    @Test
    void aDroppedFileOverTheLimitIsLeftUnreadAndRaisesTheAlert() throws IOException {
        Path file = Files.createDirectories(account.resolve("footprints")).resolve("big.pqax");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(LARGEST_TRIGGER_BYTES + 1);
        }
        announce("big.pqax");

        assertThat(logged("export_failed")).singleElement().asString().contains("64 MiB");
        assertThat(file).exists();
    }

    @Test
    void aDeliveryThatCannotBeStartedRaisesTheAlertAndIsLeftToTheHostsRetries() {
        DurableClientContext durable = hub.binding();
        hub.close();

        assertThatThrownBy(() -> AppFunction.blobLanded("sales/a.pqax", durable))
                .hasMessageContaining("UNAVAILABLE");
        assertThat(logged("export_failed")).hasSize(1);
    }

    private void drop(String name, byte[] content) throws IOException {
        Path file = account.resolve("footprints").resolve(name);
        Files.createDirectories(file.getParent());
        Files.write(file, content);
        announce(name);
    }

    private void announce(String blob) {
        AppFunction.blobLanded(blob, hub.binding());
        hub.runAll();
    }
}
