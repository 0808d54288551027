package io.pqax.functions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.functions.host.AppFunction;
import io.pqax.functions.host.HttpCall;
import io.pqax.functions.host.LocalHub;
import io.pqax.functions.settings.Settings;
import io.pqax.internal.Json;
import io.pqax.storage.DfsServer;
import io.pqax.storage.RetryPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The app on local folders, with the sample workspace as the target {@code sales}. */
abstract class AppFixture {
    static final Path SAMPLE =
            Path.of("../conformance/sample/workspace").toAbsolutePath().normalize();

    @TempDir
    Path account;

    LocalHub hub;
    final Map<String, String> settings = new HashMap<>();
    private final List<JsonNode> log = new CopyOnWriteArrayList<>();

    @BeforeEach
    void startApp() throws IOException {
        hub = new LocalHub();
        AppFunction.log = line -> log.add(Json.read(line.substring("pqax ".length()), JsonNode.class));
        settings.put("PQAX_STORAGE_URL", account.toString());
        settings.put("PQAX_CACHE_KEY", "k".repeat(32));
        configure(Map.of("name", "sales", "local", SAMPLE.toString()));
    }

    @AfterEach
    void stopApp() {
        hub.close();
    }

    void configure(Map<?, ?>... targets) {
        settings.put("PQAX_TARGETS", Json.text(targets));
        restart(Duration.ZERO);
    }

    void restart(Duration later) {
        Clock clock = Clock.offset(Clock.systemUTC(), later);
        App.install(new App(Settings.of(settings), DfsServer.credential(DfsServer.TOKEN), clock, RetryPolicy.DEFAULT));
    }

    HttpCall.Answer send(String method, String path, String body) {
        return HttpCall.of(method, "https://app.test/api/" + path, Map.of("x-functions-key", "caller-key"), body)
                .send(hub.binding());
    }

    static JsonNode json(HttpCall.Answer answer, int status) {
        assertThat(answer.getStatusCode()).as(answer.getBody()).isEqualTo(status);
        return Json.read(answer.getBody(), JsonNode.class);
    }

    JsonNode get(String path) {
        return json(send("GET", path, ""), 200);
    }

    String start(String body) {
        return json(send("POST", "targets/sales/runs", body), 202).get("id").asText();
    }

    /** The run, once it has ended. */
    JsonNode run(String body) {
        String id = start(body);
        hub.runAll();
        return get("runs/" + id);
    }

    void fire(String function, String payload) {
        AppFunction.named(function).call(payload, Map.of(), hub.binding());
    }

    List<JsonNode> logged(String event) {
        return log.stream()
                .filter(line -> line.get("event").asText().equals(event))
                .toList();
    }

    List<String> filesIn(String folder) throws IOException {
        Path root = Files.createDirectories(account.resolve(folder));
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> root.relativize(path).toString().replace('\\', '/'))
                    .sorted()
                    .toList();
        }
    }
}
