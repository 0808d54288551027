package io.pqax.functions.runs;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.durabletask.azurefunctions.DurableActivityTrigger;
import io.pqax.collect.TableKey;
import io.pqax.functions.steps.StepResult;
import io.pqax.internal.Json;

/** The activities of a run. Each may be delivered more than once. */
public final class RunActivities {
    static final String DISCOVER = "Discover";
    static final String COLLECT_TABLE = "CollectTable";
    static final String READ_SLICE = "ReadSlice";
    static final String FINISH_TABLE = "FinishTable";
    static final String ASSEMBLE = "Assemble";

    record TableStep(RunRequest run, TableKey table, int slice) {}

    record Assembly(RunRequest run, long startedAt, long completedAt, long requests, long bytes) {}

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
}
