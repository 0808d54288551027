package io.pqax.functions.runs;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.durabletask.azurefunctions.DurableActivityTrigger;
import io.pqax.collect.internal.plan.Effort;
import io.pqax.collect.internal.plan.Step;
import io.pqax.internal.Json;

/** The activities that make a run's footprint. Each may be delivered more than once. */
public final class RunActivities {
    static final String START = "StartCollection";
    static final String COLLECT = "Collect";
    static final String ASSEMBLE = "Assemble";

    record StartInput(RunRequest run, long startedAt) {}

    record CollectInput(RunRequest run, Step step) {}

    record AssembleInput(RunRequest run, Effort effort) {}

    @FunctionName(START)
    public String start(@DurableActivityTrigger(name = "input") String json, ExecutionContext context) {
        StartInput input = Json.read(json, StartInput.class);
        return new CollectStep(input.run(), context).start(input.startedAt());
    }

    @FunctionName(COLLECT)
    public String collect(@DurableActivityTrigger(name = "input") String json, ExecutionContext context) {
        CollectInput input = Json.read(json, CollectInput.class);
        return new CollectStep(input.run(), context).perform(input.step());
    }

    @FunctionName(ASSEMBLE)
    public String assemble(@DurableActivityTrigger(name = "input") String json, ExecutionContext context) {
        AssembleInput input = Json.read(json, AssembleInput.class);
        return new CollectStep(input.run(), context).assemble(input.effort());
    }
}
