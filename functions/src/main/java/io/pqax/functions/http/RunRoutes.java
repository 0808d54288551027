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
import io.pqax.functions.nights.NightStarter;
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
            try (DurableTaskClient client = durable.getClient()) {
                if (target.isEveryWorkspace()) {
                    return started(exchange, new NightStarter(exchange.app(), client, context).startMembers(target));
                }
                if (memberNames(exchange, target).isEmpty()) {
                    throw Problem.notFound("The app's identity sees no workspace of that name.");
                }
                RunStarter starter = new RunStarter(exchange.app(), client, context);
                RunRequest run = narrowing == null ? starter.start(name, null) : starter.startNarrowed(name, narrowing);
                return exchange.json(HttpStatus.ACCEPTED, identify(exchange, run))
                        .header("Location", exchange.url("runs", run.id()))
                        .build();
            }
        });
    }

    @FunctionName("StartNight")
    public HttpResponseMessage startNight(
            @HttpTrigger(name = "request", methods = HttpMethod.POST, route = "runs", authLevel = FUNCTION)
                    HttpRequestMessage<Optional<String>> request,
            @DurableClientInput(name = "durable") DurableClientContext durable,
            ExecutionContext context) {
        return Exchange.answer(request, context, exchange -> {
            if (!request.getBody().orElse("").replaceAll("[{}\\s]", "").isEmpty()) {
                throw new Problem(
                        HttpStatus.BAD_REQUEST, "body is not taken here. Only one target's run can be narrowed.");
            }
            try (DurableTaskClient client = durable.getClient()) {
                return started(exchange, new NightStarter(exchange.app(), client, context).startAll());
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

    private static HttpResponseMessage started(Exchange exchange, List<NightStarter.Start> starts) {
        if (!starts.isEmpty() && starts.stream().allMatch(start -> start.run() == null)) {
            throw new Problem(
                    HttpStatus.BAD_GATEWAY, String.valueOf(starts.get(0).error()));
        }
        List<ObjectNode> runs = starts.stream()
                .map(start -> start.run() == null
                        ? Json.object().put("target", start.target()).put("error", start.error())
                        : identify(exchange, start.run()))
                .toList();
        return exchange.json(HttpStatus.ACCEPTED, Map.of("runs", runs)).build();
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
                : target.source().kind().name().toLowerCase(Locale.ROOT);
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
            Catalog catalog = Catalog.of(exchange.app(), run);
            catalog.history()
                    .find(run.id())
                    .ifPresent(night -> json.put(
                                    "footprintUrl", exchange.url("targets", run.target(), "footprints", run.id()))
                            .putPOJO("footprint", catalog.summary(night)));
        }
        return Json.tree(json).removeNulls();
    }
}
