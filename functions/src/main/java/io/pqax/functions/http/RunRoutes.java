package io.pqax.functions.http;

import static com.microsoft.azure.functions.annotation.AuthorizationLevel.FUNCTION;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.HttpMethod;
import com.microsoft.azure.functions.HttpRequestMessage;
import com.microsoft.azure.functions.HttpResponseMessage;
import com.microsoft.azure.functions.HttpStatus;
import com.microsoft.azure.functions.annotation.BindingName;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.azure.functions.annotation.HttpTrigger;
import com.microsoft.durabletask.DurableTaskClient;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import com.microsoft.durabletask.azurefunctions.DurableClientInput;
import io.pqax.format.internal.Timestamps;
import io.pqax.functions.footprints.Catalog;
import io.pqax.functions.runs.RunOutcome;
import io.pqax.functions.runs.RunRecords;
import io.pqax.functions.runs.RunRequest;
import io.pqax.functions.runs.RunStarter;
import io.pqax.functions.runs.RunStatus;
import io.pqax.functions.settings.Narrowing;
import io.pqax.internal.Json;
import io.pqax.job.Target;
import io.pqax.storage.StorageException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The routes of targets and runs. The SDK's ready-made status answer is not used: its URLs hold a system key. */
public final class RunRoutes {
    @FunctionName("ListTargets")
    public HttpResponseMessage listTargets(
            @HttpTrigger(name = "request", methods = HttpMethod.GET, route = "targets", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> {
            List<Target> targets = exchange.app().settings().targets();
            return exchange.ok(Map.of(
                    "targets",
                    targets.stream()
                            .map(target -> describeTarget(exchange, target))
                            .toList()));
        });
    }

    @FunctionName("StartRun")
    public HttpResponseMessage startRun(
            @HttpTrigger(
                            name = "request",
                            methods = HttpMethod.POST,
                            route = "targets/{target}/runs",
                            authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("target") String name,
            @DurableClientInput(name = "durable") DurableClientContext durable,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> {
            Target target = exchange.target(name);
            Narrowing narrowing =
                    Exchange.checked(() -> Narrowing.parse(request.getBody().orElse(""), target));
            List<String> members = memberNames(exchange, target);
            try (DurableTaskClient client = durable.getClient()) {
                RunStarter starter = new RunStarter(exchange.app(), client, context);
                if (target.isEveryWorkspace()) {
                    List<ObjectNode> runs = starter.startAll(members).stream()
                            .map(run -> identify(exchange, run))
                            .toList();
                    return exchange.json(HttpStatus.ACCEPTED, Map.of("runs", runs))
                            .build();
                }
                if (members.isEmpty()) {
                    throw Problem.notFound("The app's identity sees no workspace of that name.");
                }
                RunRequest run = narrowing == null ? starter.start(name) : starter.startNarrowed(name, narrowing);
                return exchange.json(HttpStatus.ACCEPTED, identify(exchange, run))
                        .header("Location", exchange.url("runs", run.id()))
                        .build();
            }
        });
    }

    @FunctionName("GetRun")
    public HttpResponseMessage getRun(
            @HttpTrigger(name = "request", methods = HttpMethod.GET, route = "runs/{id}", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("id") String id,
            @DurableClientInput(name = "durable") DurableClientContext durable,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> {
            RunRequest run = find(exchange, id);
            return exchange.ok(describeRun(exchange, run, status(exchange, durable, run)));
        });
    }

    /** Terminating the orchestration would stop no activity and leave its work files, so the run is asked to stop. */
    @FunctionName("CancelRun")
    public HttpResponseMessage cancelRun(
            @HttpTrigger(name = "request", methods = HttpMethod.DELETE, route = "runs/{id}", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @BindingName("id") String id,
            @DurableClientInput(name = "durable") DurableClientContext durable,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> {
            RunRequest run = find(exchange, id);
            if (status(exchange, durable, run).outcome() == null) {
                long now = exchange.app().clock().millis();
                new RunRecords(exchange.app()).end(id, new RunOutcome(RunOutcome.Status.CANCELLED, null, now));
            }
            RunStatus status = status(exchange, durable, run);
            RunOutcome outcome = status.outcome();
            if (outcome != null && outcome.status() != RunOutcome.Status.CANCELLED) {
                throw new Problem(
                        HttpStatus.CONFLICT,
                        "The run has already ended as " + outcome.status().label() + ".");
            }
            return exchange.ok(describeRun(exchange, run, status));
        });
    }

    private static RunRequest find(Exchange exchange, String id) {
        return new RunRecords(exchange.app()).find(id).orElseThrow(() -> Problem.notFound("There is no such run."));
    }

    private static RunStatus status(Exchange exchange, DurableClientContext durable, RunRequest run) {
        try (DurableTaskClient client = durable.getClient()) {
            return RunStatus.of(exchange.app(), client, run);
        }
    }

    private static ObjectNode describeTarget(Exchange exchange, Target target) {
        ObjectNode json = Json.object().put("name", target.name()).put("kind", kind(target));
        if (target.isEveryWorkspace()) {
            try {
                json.putPOJO("members", memberNames(exchange, target));
            } catch (StorageException e) {
                json.put("error", e.getMessage());
            }
        }
        return json;
    }

    private static String kind(Target target) {
        return target.isEveryWorkspace()
                ? "everyWorkspace"
                : target.source().getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    private static List<String> memberNames(Exchange exchange, Target target) {
        return target.members(exchange.app().scanned()).stream()
                .map(Target::name)
                .toList();
    }

    private static ObjectNode identify(Exchange exchange, RunRequest run) {
        return Json.object().put("id", run.id()).put("target", run.target()).put("url", exchange.url("runs", run.id()));
    }

    private static ObjectNode describeRun(Exchange exchange, RunRequest run, RunStatus status) {
        RunOutcome outcome = status.outcome();
        ObjectNode json = identify(exchange, run)
                .put("status", outcome == null ? "running" : outcome.status().label())
                .putPOJO("narrowing", run.narrowing())
                .put("requestedAt", Timestamps.format(run.requestedAt()))
                .putPOJO("progress", status.progress());
        if (outcome != null) {
            json.put("endedAt", Timestamps.format(outcome.endedAt())).put("error", outcome.error());
        }
        if (outcome != null && outcome.status() == RunOutcome.Status.COMPLETED) {
            Catalog.of(exchange.app(), run)
                    .find(run.id())
                    .ifPresent(landed -> json.put(
                                    "footprintUrl", exchange.url("targets", run.target(), "footprints", run.id()))
                            .putPOJO("footprint", landed.summary()));
        }
        return Json.tree(json).removeNulls();
    }
}
