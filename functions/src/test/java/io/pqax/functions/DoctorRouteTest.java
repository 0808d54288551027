package io.pqax.functions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.doctor.Cure;
import io.pqax.storage.DfsServer;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DoctorRouteTest extends AppFixture {
    @BeforeEach
    void doWithoutBlobEvents() {
        settings.put("PQAX_BLOB_EVENTS", "false");
        restart(Duration.ZERO);
    }

    @Test
    void anAppWithoutBlobEventsIsHealthyAndKeepsNoProbe() throws IOException {
        assertThat(get("targets/sales/doctor").findValuesAsText("detail"))
                .anyMatch(detail -> detail.contains("PQAX_BLOB_EVENTS"));
        assertThat(filesIn("")).isEmpty();
    }

    @Test
    void aContainerThatCannotBeWrittenIsNamed() throws IOException {
        for (Container container : Container.values()) {
            Files.createDirectories(account.resolve(container.label()));
        }
        try (DfsServer own = new DfsServer(account).set("deny", "work")) {
            settings.put("PQAX_STORAGE_URL", own.endpoint());
            restart(Duration.ZERO);

            JsonNode answer = json(send("GET", "targets/sales/doctor", ""), 424);

            assertThat(answer.findValuesAsText("cause")).containsExactly(Cure.OWN_STORAGE.id());
            assertThat(answer.findValuesAsText("subject")).contains("the app's storage, work");
        }
    }

    @Test
    void anExportDestinationMustCreateAFileOnlyOnce() throws IOException {
        Files.createDirectories(account.resolve("lake/results"));
        try (DfsServer destination = new DfsServer(account.resolve("lake"))) {
            settings.put("PQAX_EXPORT_URL", destination.endpoint() + "/results/tables");
            restart(Duration.ZERO);
            get("targets/sales/doctor");

            destination.set("overwrites", true);

            assertThat(json(send("GET", "targets/sales/doctor", ""), 424).findValuesAsText("cause"))
                    .containsExactly(Cure.EXPORT_ELSEWHERE.id());
        }
    }
}
