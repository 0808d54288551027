package io.pqax.functions.runs;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.durabletask.azurefunctions.DurableActivityTrigger;
import io.pqax.collect.TableKey;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.Events;
import io.pqax.functions.footprints.Catalog;
import io.pqax.functions.steps.StepResult;
import io.pqax.internal.Json;

/** The activities of a run. Each may be delivered more than once. */
public final class RunActivities {
    static final String DISCOVER = "Discover";
    static final String COLLECT_TABLE = "CollectTable";
    static final String READ_SLICE = "ReadSlice";
    static final String FINISH_TABLE = "FinishTable";
    static final String ASSEMBLE = "Assemble";
    static final String END = "EndRun";
    static final String REPORT = "ReportRun";
    static final String ANNOUNCE = "AnnounceRun";

    record TableStep(RunRequest run, TableKey table, int slice) {}

    record Assembly(RunRequest run, long startedAt, long completedAt, long requests, long bytes) {}

    record Ending(RunRequest run, RunOutcome outcome, long requests, long bytes) {}

    @FunctionName(DISCOVER)
    public String discover(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        return new CollectStep(Json.read(input, RunRequest.class), context)
                .run(collector -> StepResult.found(collector.discover(), 0));
    }

    @FunctionName(COLLECT_TABLE)
    public String collectTable(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        TableStep table = Json.read(input, TableStep.class);
        return new CollectStep(table, context).runForTable(collector -> collector.collectTable(table.table()));
    }

    @FunctionName(READ_SLICE)
    public String readSlice(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        TableStep table = Json.read(input, TableStep.class);
        return new CollectStep(table, context).run(collector -> {
            collector.readSlice(table.table(), table.slice());
            return StepResult.DONE;
        });
    }

    @FunctionName(FINISH_TABLE)
    public String finishTable(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        TableStep table = Json.read(input, TableStep.class);
        return new CollectStep(table, context).runForTable(collector -> collector.finishTable(table.table()));
    }

    @FunctionName(ASSEMBLE)
    public String assemble(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        Assembly assembly = Json.read(input, Assembly.class);
        return new CollectStep(assembly.run(), context).assemble(assembly);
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
        return run.activity(context)
                .run(() -> StepResult.doneIf(run.narrowed() || publish(run, ending.outcome(), context)));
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
