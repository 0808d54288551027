package io.pqax.functions;

import static io.pqax.functions.host.ReplayEngine.REAL_ACTIVITIES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
        announce("work/blobs/sales/a.pqax");
        announce("footprints/blobs/sales/a.html");
        assertThat(hub.instances).isEmpty();
        announce("footprints/blobs/sales/deleted.pqax");
        assertThat(logged("step_completed")).hasSize(1);
        assertThat(logged("export_failed")).isEmpty();
    }

    private void drop(String name, byte[] content) throws IOException {
        Path file = account.resolve("footprints").resolve(name);
        Files.createDirectories(file.getParent());
        Files.write(file, content);
        announce("footprints/blobs/" + name);
    }

    private void announce(String blob) {
        fire("FootprintLanded", Json.text(Map.of("subject", "/blobServices/default/containers/" + blob)));
        hub.runAll();
    }
}
