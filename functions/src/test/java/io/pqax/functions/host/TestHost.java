package io.pqax.functions.host;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.pqax.fabric.server.FabricServer;
import io.pqax.functions.App;
import io.pqax.functions.settings.Settings;
import io.pqax.internal.Json;
import io.pqax.storage.RetryPolicy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import reactor.core.publisher.Mono;

/**
 * Stands in for one instance of the Functions host, for conformance/support/app.py. It serves the app's routes under
 * {@code /api}, calls the blob trigger on {@code POST /landed} with a blob's name as JSON, and works for a Durable Task
 * engine. Settings come from the environment. It prints its port, then the app's log.
 *
 * <p>Arguments: host.json, the engine's port, and a file that holds the current token. {@code -Dtwice=true}
 * delivers each activity twice, and {@code -Dimpatient=true} shortens the waits for failing storage. With
 * {@code -Didentity=true} the app signs in by itself, at the loopback IDENTITY_ENDPOINT of its environment.
 */
public final class TestHost {
    private TestHost() {}

    public static void main(String[] args) throws IOException {
        int activities = Json.read(Files.readString(Path.of(args[0])), JsonNode.class)
                .at("/extensions/durableTask/maxConcurrentActivityFunctions")
                .intValue();
        int enginePort = Integer.parseInt(args[1]);
        if (!Boolean.getBoolean("identity")) {
            App.install(
                    new App(Settings.of(System.getenv()), credential(Path.of(args[2])), Clock.systemUTC(), patience()));
        }

        DurableClientContext durable = LocalHub.binding(enginePort);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/api/", exchange -> route(exchange, durable));
        server.createContext("/landed", exchange -> landed(exchange, durable));
        server.start();

        DurableWorker worker = new DurableWorker(enginePort, activities, Boolean.getBoolean("twice"));
        System.out.println(server.getAddress().getPort());
        try {
            worker.work();
        } catch (RuntimeException e) {
            e.printStackTrace();
        }
        System.exit(1);
    }

    private static RetryPolicy patience() {
        return Boolean.getBoolean("impatient")
                ? new RetryPolicy(8, Duration.ofMillis(100), Duration.ofSeconds(2), Duration.ofSeconds(20))
                : RetryPolicy.DEFAULT;
    }

    private static TokenCredential credential(Path tokenFile) {
        return request -> Mono.fromCallable(() -> new AccessToken(
                request.getScopes().get(0).contains("api.fabric")
                        ? FabricServer.API_TOKEN
                        : Files.readString(tokenFile),
                OffsetDateTime.now(ZoneOffset.UTC).plusHours(1)));
    }

    private static void route(HttpExchange exchange, DurableClientContext durable) throws IOException {
        String url = "http://127.0.0.1:" + exchange.getLocalAddress().getPort() + exchange.getRequestURI();
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values.get(0)));
        HttpCall.Answer answer = HttpCall.of(exchange.getRequestMethod(), url, headers, body(exchange))
                .send(durable);
        answer.headers.forEach(exchange.getResponseHeaders()::add);
        reply(exchange, answer.getStatusCode(), answer.bytes());
    }

    private static void landed(HttpExchange exchange, DurableClientContext durable) throws IOException {
        try {
            AppFunction.blobLanded(Json.read(body(exchange), String.class), durable);
            reply(exchange, 202, new byte[0]);
        } catch (RuntimeException e) {
            reply(exchange, 500, e.toString().getBytes(StandardCharsets.UTF_8));
        }
    }

    private static String body(HttpExchange exchange) throws IOException {
        return new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
    }

    private static void reply(HttpExchange exchange, int status, byte[] bytes) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
