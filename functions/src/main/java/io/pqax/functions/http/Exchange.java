package io.pqax.functions.http;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.HttpRequestMessage;
import com.microsoft.azure.functions.HttpResponseMessage;
import com.microsoft.azure.functions.HttpStatus;
import com.microsoft.azure.functions.HttpStatusType;
import io.pqax.functions.App;
import io.pqax.functions.LogLine;
import io.pqax.functions.footprints.OwnBlob;
import io.pqax.internal.Failures;
import io.pqax.internal.Input;
import io.pqax.internal.InputException;
import io.pqax.internal.Json;
import io.pqax.job.Target;
import io.pqax.measure.JsonObject;
import io.pqax.storage.StorageException;
import io.pqax.storage.internal.Uris;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One HTTP request, and the ways to answer it. */
record Exchange(App app, HttpRequestMessage<?> request) {
    static final String JSON = "application/json; charset=utf-8";
    static final String HTML = "text/html; charset=utf-8";

    /** An answer is built whole on the heap. */
    private static final long LARGEST_ANSWER = 32L << 20;

    /** Turns every failure, a wrong setting included, into problem+json. */
    static HttpResponseMessage answer(
            HttpRequestMessage<?> request, ExecutionContext context, Function<Exchange, HttpResponseMessage> route) {
        try {
            return route.apply(new Exchange(App.current(), request));
        } catch (Problem problem) {
            return problem(request, problem.status(), String.valueOf(problem.getMessage()));
        } catch (RuntimeException e) {
            new LogLine("request_failed").withFailure(e).write(context);
            HttpStatus status =
                    e instanceof StorageException ? HttpStatus.BAD_GATEWAY : HttpStatus.INTERNAL_SERVER_ERROR;
            return problem(request, status, Failures.describe(e));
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
        String path = Arrays.stream(segments).map(Uris::escape).collect(Collectors.joining("/", "/api/", ""));
        return address().resolve(path).toString();
    }

    /** The worker cannot make a URI of a query with a raw {@code |}, but its refusal holds the text. */
    private URI address() {
        try {
            return request.getUri();
        } catch (IllegalArgumentException refusal) {
            if (refusal.getCause() instanceof URISyntaxException wrong) {
                return URI.create(wrong.getInput().replaceFirst("(?s)^(\\w+://[^/?#]+).*", "$1"));
            }
            throw refusal;
        }
    }

    HttpResponseMessage ok(Object body) {
        return json(HttpStatus.OK, body).build();
    }

    HttpResponseMessage.Builder json(HttpStatusType status, Object body) {
        return jsonText(status, Json.text(body));
    }

    /** The same text as the command line prints. */
    HttpResponseMessage ok(JsonObject body) {
        return jsonText(HttpStatus.OK, body.toText()).build();
    }

    HttpResponseMessage text(HttpStatusType status, String body) {
        return builder(request, status, "text/plain; charset=utf-8").body(body).build();
    }

    private HttpResponseMessage.Builder jsonText(HttpStatusType status, String body) {
        return builder(request, status, JSON).body(body);
    }

    /** Hands a blob over by a signed link where that is safe and the caller can follow it, and else like {@link #serve}. */
    HttpResponseMessage handOver(OwnBlob blob, String type, String ifMissing) {
        if (hasKeyInHeader() || !app.settings().prefersLinks()) {
            return serve(blob, type, ifMissing);
        }
        if (blob.size().isEmpty()) {
            throw Problem.notFound(ifMissing);
        }
        return redirect(blob, type);
    }

    /** Answers with the blob's content, unless it is too large for that. */
    HttpResponseMessage serve(OwnBlob blob, String type, String ifMissing) {
        if (blob.size().orElseThrow(() -> Problem.notFound(ifMissing)) <= LARGEST_ANSWER) {
            return builder(request, HttpStatus.OK, type).body(blob.content()).build();
        }
        if (hasKeyInHeader()) {
            throw new Problem(
                    HttpStatus.BAD_REQUEST,
                    "A file of over " + (LARGEST_ANSWER >> 20) + " MiB is handed over by a link to the storage"
                            + " account, which would receive the header x-functions-key. Give the key as ?code= instead.");
        }
        return redirect(blob, type);
    }

    /** Clients such as curl send the header again to wherever they are redirected. */
    private boolean hasKeyInHeader() {
        return request.getHeaders().keySet().stream().anyMatch("x-functions-key"::equalsIgnoreCase);
    }

    private HttpResponseMessage redirect(OwnBlob blob, String type) {
        return builder(request, HttpStatus.TEMPORARY_REDIRECT, "text/plain")
                .header("Location", blob.signedUrl(type))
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

    private static HttpResponseMessage.Builder builder(
            HttpRequestMessage<?> request, HttpStatusType status, String type) {
        return request.createResponseBuilder(status)
                .header("Content-Type", type)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "no-referrer")
                .header("Cache-Control", "no-store");
    }
}
