package io.pqax.functions.runs;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.durabletask.TaskOrchestrationContext;
import com.microsoft.durabletask.azurefunctions.DurableActivityTrigger;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.Events;
import io.pqax.functions.footprints.Catalog;
import io.pqax.functions.nights.NightFunctions;
import io.pqax.functions.nights.NightRequest;
import io.pqax.functions.steps.StepResult;
import io.pqax.functions.steps.Steps;
import io.pqax.internal.Json;
import java.util.Map;

/** What follows a run's collection, however that ended: its record, its report, its event and the estate. */
public final class RunEnding {
    private static final String END = "EndRun";
    private static final String REPORT = "ReportRun";
    private static final String ANNOUNCE = "AnnounceRun";

    record Ending(RunRequest run, RunOutcome outcome, long requests, long bytes) {}

    /** The last part of the run's orchestration. {@code result} is that of its last step. */
    static String finish(TaskOrchestrationContext context, Steps steps, RunRequest run, StepResult result) {
        RunOutcome outcome = new RunOutcome(
                statusOf(result), result.error(), context.getCurrentInstant().toEpochMilli());
        Ending ending = new Ending(run, outcome, steps.requests(), steps.bytes());
        steps.call(END, ending);
        if (result.succeeded()) {
            steps.call(REPORT, run);
        }
        steps.call(ANNOUNCE, ending);
        if (!run.narrowed() && run.night() == null) {
            NightRequest night = NightRequest.after(run);
            steps.orchestrateAll(NightFunctions.NIGHT, Map.of(night.id(), night));
        }
        return outcome.status().label();
    }

    /** Logs first, so that the alert on a failed run does not depend on the storage that may have failed it. */
    @FunctionName(END)
    public String end(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        Ending ending = Json.read(input, Ending.class);
        RunRequest run = ending.run();
        run.log("run_" + ending.outcome().status().label())
                .with("durationMs", ending.outcome().endedAt() - run.requestedAt())
                .with("requests", ending.requests())
                .with("bytes", ending.bytes())
                .with("error", ending.outcome().error())
                .write(context);
        return run.activity(context).run(() -> {
            new RunRecords(App.current()).end(run.id(), ending.outcome());
            App.current().store(Container.WORK).deleteFolder(run.id());
            return StepResult.DONE;
        });
    }

    @FunctionName(REPORT)
    public String report(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        RunRequest run = Json.read(input, RunRequest.class);
        return run.activity(context).run(() -> {
            Catalog.of(App.current(), run).writeReport(run.id());
            return StepResult.DONE;
        });
    }

    /** A narrowed run is its caller's own business, so it raises no event. */
    @FunctionName(ANNOUNCE)
    public String announce(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        Ending ending = Json.read(input, Ending.class);
        RunRequest run = ending.run();
        return run.activity(context).run(() -> {
            new RunRecords(App.current()).leave(run);
            return StepResult.doneIf(run.narrowed() || publish(run, ending.outcome(), context));
        });
    }

    private static RunOutcome.Status statusOf(StepResult last) {
        return switch (last.status()) {
            case DONE -> RunOutcome.Status.COMPLETED;
            case EMPTY -> RunOutcome.Status.EMPTY;
            case FAILED -> RunOutcome.Status.FAILED;
            case STOPPED -> last.error() == null ? RunOutcome.Status.CANCELLED : RunOutcome.Status.FAILED;
        };
    }

    private static boolean publish(RunRequest run, RunOutcome outcome, ExecutionContext context) {
        App app = App.current();
        return switch (outcome.status()) {
            case COMPLETED -> Catalog.of(app, run).announce(run.id(), context);
            case FAILED -> {
                Object data = Json.object()
                        .put("target", run.target())
                        .put("id", run.id())
                        .put("error", outcome.error());
                yield app.events().publish(Events.Type.RUN_FAILED, run.target(), run.id(), data, context);
            }
            case EMPTY, CANCELLED -> true;
        };
    }
}
