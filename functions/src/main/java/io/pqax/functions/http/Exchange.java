package io.pqax.functions.http;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.HttpRequestMessage;
import com.microsoft.azure.functions.HttpResponseMessage;
import com.microsoft.azure.functions.HttpStatus;
import io.pqax.functions.App;
import io.pqax.functions.LogLine;
import io.pqax.internal.Failures;
import io.pqax.internal.Input;
import io.pqax.internal.InputException;
import io.pqax.internal.Json;
import io.pqax.job.Target;
import io.pqax.measure.JsonObject;
import io.pqax.storage.StorageException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One HTTP request, and the ways to answer it. */
record Exchange(App app, HttpRequestMessage<?> request) {
    /** Turns every failure, a wrong setting included, into problem+json. */
    static HttpResponseMessage answer(
            HttpRequestMessage<?> request, ExecutionContext context, Function<Exchange, HttpResponseMessage> route) {
        try {
            return route.apply(new Exchange(App.current(), request));
        } catch (Problem problem) {
            return problem(request, problem.status(), String.valueOf(problem.getMessage()));
        } catch (RuntimeException e) {
            String error = Failures.describe(e);
            new LogLine("request_failed").with("error", error).write(context);
            HttpStatus status =
                    e instanceof StorageException ? HttpStatus.BAD_GATEWAY : HttpStatus.INTERNAL_SERVER_ERROR;
            return problem(request, status, error);
        }
    }

    /** What the caller sent, where a mistake is the caller's and not a setting's. */
    static <T> T checked(Supplier<T> input) {
        try {
            return input.get();
        } catch (InputException e) {
            throw new Problem(HttpStatus.BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }

    Input query(String name) {
        return Input.of(name, request.getQueryParameters().get(name));
    }

    Target target(String name) {
        return app.settings()
                .findTarget(name)
                .orElseThrow(() -> Problem.notFound("There is no such target. GET /api/targets lists them."));
    }

    /** The URL of a route. It never carries the request's query, which can hold the caller's key. */
    String url(String... segments) {
        String path = Arrays.stream(segments)
                .map(segment ->
                        URLEncoder.encode(segment, StandardCharsets.UTF_8).replace("+", "%20"))
                .collect(Collectors.joining("/", "/api/", ""));
        return request.getUri().resolve(path).toString();
    }

    HttpResponseMessage ok(Object body) {
        return json(HttpStatus.OK, body).build();
    }

    HttpResponseMessage.Builder json(HttpStatus status, Object body) {
        return jsonText(status, Json.text(body));
    }

    /** The same text as the command line prints. */
    HttpResponseMessage ok(JsonObject body) {
        return jsonText(HttpStatus.OK, body.toText()).build();
    }

    private HttpResponseMessage.Builder jsonText(HttpStatus status, String body) {
        return builder(request, status, "application/json; charset=utf-8").body(body);
    }

    HttpResponseMessage redirect(String url) {
        return builder(request, HttpStatus.TEMPORARY_REDIRECT, "text/plain")
                .header("Location", url)
                .build();
    }

    private static HttpResponseMessage problem(HttpRequestMessage<?> request, HttpStatus status, String detail) {
        String title = status.name().charAt(0)
                + status.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
        return builder(request, status, "application/problem+json")
                .body(Json.text(Json.object()
                        .put("title", title)
                        .put("status", status.value())
                        .put("detail", detail)))
                .build();
    }

    private static HttpResponseMessage.Builder builder(HttpRequestMessage<?> request, HttpStatus status, String type) {
        return request.createResponseBuilder(status)
                .header("Content-Type", type)
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store");
    }
}
