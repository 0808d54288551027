package io.pqax.functions.footprints;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.annotation.BindingName;
import com.microsoft.azure.functions.annotation.BlobTrigger;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.durabletask.DurableTaskClient;
import com.microsoft.durabletask.TaskOrchestrationContext;
import com.microsoft.durabletask.azurefunctions.DurableActivityTrigger;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import com.microsoft.durabletask.azurefunctions.DurableClientInput;
import com.microsoft.durabletask.azurefunctions.DurableOrchestrationTrigger;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.steps.Activity;
import io.pqax.functions.steps.Polling;
import io.pqax.functions.steps.StepResult;
import io.pqax.functions.steps.Steps;
import io.pqax.internal.Json;
import io.pqax.internal.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** From a blob that lands in the footprints container to rows in the export. */
public final class ExportFunctions {
    public static final String DELIVER = "Deliver";
    private static final String DELIVER_ONCE = "DeliverOnce";

    /**
     * A Java blob binding copies the whole blob into the heap several times. So infra/subscription.bicep passes on none
     * larger than this, and host.json allows one at a time. The {@link Backlog} finds the larger ones.
     */
    public static final long LARGEST_TRIGGER_BYTES = 64L << 20;

    private static final String AWAIT_NIGHT = "AwaitNight";
    /** The doctor puts a blob of such a name into the container, and takes its removal as proof that events arrive. */
    public static final String PROBE_PREFIX = "_doctor-";

    private static final String ADMIT = "AdmitFootprint";
    private static final String EXPORT = "ExportFootprint";
    private static final String EXPORT_TOGETHER = "ExportTogether";
    private static final String ANNOUNCE_DROPPED = "AnnounceDropped";
    private static final String REPORT_DROPPED = "ReportDropped";
    private static final String END = "EndExport";

    /** A capacity that is paused overnight, or a role that is granted in the morning, must not cost a night's rows. */
    private static final List<Duration> PAUSES =
            List.of(Duration.ofHours(1), Duration.ofHours(6), Duration.ofHours(12));

    /** Every footprint of a night waits, and most of them only to learn that the night has exported them. */
    private static final Polling.Pace WAITING = new Polling.Pace(3, Duration.ofHours(1));

    /** Exports to one destination compete for its next commit. */
    private static final int EXPORTS_AT_A_TIME = 4;

    record Together(List<Arrival> arrivals) {}

    record Ending(List<Arrival> arrivals, StepResult result) {}

    /** The part of a night's orchestration that exports. What fails here is tried again by the next night. */
    public static void deliverAll(TaskOrchestrationContext context, String night, Backlog.Plan plan) {
        Steps steps = new Steps(context);
        List<Arrival> alone = new ArrayList<>(plan.alone());
        for (List<Arrival> batch : plan.batches()) {
            StepResult result = steps.call(EXPORT_TOGETHER, new Together(batch));
            if (result.succeeded()) {
                steps.call(END, new Ending(batch, result));
            } else {
                alone.addAll(batch);
            }
        }
        for (int first = 0; first < alone.size(); first += EXPORTS_AT_A_TIME) {
            Map<String, Arrival> byId = new LinkedHashMap<>();
            for (int index = first; index < Math.min(alone.size(), first + EXPORTS_AT_A_TIME); index++) {
                byId.put(night + "-export-" + index, alone.get(index));
            }
            steps.orchestrateAll(DELIVER_ONCE, byId);
        }
    }

    /** Leaves the work to an orchestration, which reads the blob through the disk and can try again for hours. */
    @FunctionName("FootprintLanded")
    public void footprintLanded(
            @BlobTrigger(
                            name = "content",
                            path = "footprints/{name}",
                            source = "EventGrid",
                            dataType = "binary",
                            connection = "AzureWebJobsStorage")
                    byte[] content,
            @BindingName("name") String name,
            @DurableClientInput(name = "durable") DurableClientContext durable,
            ExecutionContext context) {
        if (name.startsWith(PROBE_PREFIX)) {
            App.current().store(Container.FOOTPRINTS).delete(name);
        }
        Arrival.of(name).ifPresent(arrival -> {
            try (DurableTaskClient client = durable.getClient()) {
                client.scheduleNewOrchestrationInstance(DELIVER, Json.tree(arrival));
            } catch (RuntimeException e) {
                // After five tries the host gives the blob up, and nothing else would raise the alert.
                arrival.log("export_failed").withFailure(e).write(context);
                throw e;
            }
        });
    }

    @FunctionName(DELIVER)
    public String deliver(@DurableOrchestrationTrigger(name = "context") TaskOrchestrationContext context) {
        Steps steps = new Steps(context);
        Arrival arrival = steps.input(Arrival.class);
        if (Polling.until(context, steps, AWAIT_NIGHT, arrival, WAITING).status() == StepResult.Status.STOPPED) {
            return Json.text(StepResult.DONE);
        }
        StepResult result = attempt(steps, arrival);
        for (Duration pause : PAUSES) {
            if (result.status() == StepResult.Status.FAILED) {
                context.createTimer(pause).await();
                result = attempt(steps, arrival);
            }
        }
        return Json.text(result);
    }

    /** A delivery without the waits. */
    @FunctionName(DELIVER_ONCE)
    public String deliverOnce(@DurableOrchestrationTrigger(name = "context") TaskOrchestrationContext context) {
        Steps steps = new Steps(context);
        return Json.text(attempt(steps, steps.input(Arrival.class)));
    }

    private static StepResult attempt(Steps steps, Arrival arrival) {
        StepResult result = steps.call(ADMIT, arrival);
        if (result.succeeded()) {
            result = steps.call(EXPORT, arrival);
            steps.call(REPORT_DROPPED, arrival);
            steps.call(ANNOUNCE_DROPPED, arrival);
        }
        if (result.status() != StepResult.Status.EMPTY) {
            steps.call(END, new Ending(List.of(arrival), result));
        }
        return result;
    }

    @FunctionName(AWAIT_NIGHT)
    public String awaitNight(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        return run(Json.read(input, Arrival.class), context, Delivery::awaitNight);
    }

    @FunctionName(ADMIT)
    public String admit(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        return run(Json.read(input, Arrival.class), context, Delivery::admit);
    }

    @FunctionName(EXPORT)
    public String export(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        return run(Json.read(input, Arrival.class), context, Delivery::export);
    }

    @FunctionName(EXPORT_TOGETHER)
    public String exportTogether(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        List<Arrival> arrivals = Json.read(input, Together.class).arrivals;
        return activity(arrivals, context).run(() -> Delivery.exportTogether(App.current(), arrivals, context));
    }

    @FunctionName(REPORT_DROPPED)
    public String reportDropped(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        return run(Json.read(input, Arrival.class), context, Delivery::reportDropped);
    }

    @FunctionName(ANNOUNCE_DROPPED)
    public String announceDropped(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        return run(Json.read(input, Arrival.class), context, Delivery::announceDropped);
    }

    @FunctionName(END)
    public String end(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        Ending ending = Json.read(input, Ending.class);
        List<String> ids = ending.result.footprintIds();
        for (Arrival arrival : ending.arrivals) {
            arrival.log(ids.isEmpty() ? "export_failed" : "export_completed")
                    .with("error", ending.result.error())
                    .write(context);
        }
        return activity(ending.arrivals, context).run(() -> {
            List<Boolean> published = new Workers(Backlog.CHECKS_AT_A_TIME)
                    .map(
                            IntStream.range(0, ids.size()).boxed().toList(),
                            index -> new Delivery(App.current(), ending.arrivals.get(index), context)
                                    .announceExported(ids.get(index)));
            return StepResult.doneIf(!published.contains(false));
        });
    }

    private static String run(Arrival arrival, ExecutionContext context, Function<Delivery, StepResult> step) {
        return activity(List.of(arrival), context).run(() -> step.apply(new Delivery(App.current(), arrival, context)));
    }

    private static Activity activity(List<Arrival> arrivals, ExecutionContext context) {
        Arrival first = arrivals.get(0);
        return arrivals.size() == 1
                ? new Activity(context).tag("run", first.id()).tag("target", first.target())
                : new Activity(context).tag("footprints", arrivals.size());
    }
}
