package io.pqax.functions;

import static io.pqax.functions.footprints.ExportFunctions.LARGEST_TRIGGER_BYTES;
import static io.pqax.functions.host.ReplayEngine.REAL_ACTIVITIES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import io.pqax.Pqax;
import io.pqax.functions.footprints.Backlog;
import io.pqax.functions.host.AppFunction;
import io.pqax.functions.runs.RunRequest;
import io.pqax.job.internal.LocalCopies;
import io.pqax.storage.Entry;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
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
        assertThat(logged("step_completed"))
                .map(line -> line.get("step").asText())
                .containsExactly("AwaitNight", "AdmitFootprint");
        assertThat(logged("export_failed")).isEmpty();
    }

    @Test
    void theTriggerIsNotCountedOnForALargeBlobOrANameWithAHash() {
        Entry largest = new Entry("a.pqax", Entry.Kind.FILE, LARGEST_TRIGGER_BYTES, 0, 0);
        Entry larger = new Entry("a.pqax", Entry.Kind.FILE, LARGEST_TRIGGER_BYTES + 1, 0, 0);
        RunRequest plain = new RunRequest("a", "all.Sales", null, 0, null);

        assertThat(Backlog.triggers(App.current(), plain, largest)).isTrue();
        assertThat(Backlog.triggers(App.current(), plain, larger)).isFalse();
        assertThat(Backlog.triggers(App.current(), new RunRequest("a", "all.Sales #1", null, 0, null), largest))
                .isFalse();
    }

    @Test
    void aDroppedFileThatIsTooLargeForTheTriggerIsExportedByTheNextRun() throws IOException {
        configure(Map.of("name", "sales", "local", SAMPLE.toString(), "include", List.of("stores")));
        Path small = account.resolve("small.pqax");
        Pqax.collect(SAMPLE).to(small);
        Path file = Files.createDirectories(account.resolve("footprints/sales")).resolve("big.pqax");
        try (ZipFile parts = new ZipFile(small.toFile());
                ZipOutputStream padded = new ZipOutputStream(Files.newOutputStream(file))) {
            padded.setLevel(0);
            for (ZipEntry part : Collections.list(parts.entries())) {
                padded.putNextEntry(new ZipEntry(part.getName()));
                parts.getInputStream(part).transferTo(padded);
            }
            padded.putNextEntry(new ZipEntry("padding.bin"));
            padded.write(new byte[(int) LARGEST_TRIGGER_BYTES]);
        }

        run("");

        assertThat(logged("export_completed"))
                .map(line -> line.get("run").asText())
                .containsExactly("big");
    }

    @Test
    void aDroppedFileOverTheLimitIsLeftUnreadAndRaisesTheAlert() throws IOException {
        Path file = Files.createDirectories(account.resolve("footprints")).resolve("big.pqax");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(LocalCopies.BUDGET_BYTES + 1);
        }
        announce("big.pqax");

        assertThat(logged("export_failed")).singleElement().asString().contains("512 MiB");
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
