package io.pqax.functions.nights;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.durabletask.TaskFailedException;
import com.microsoft.durabletask.TaskOrchestrationContext;
import com.microsoft.durabletask.azurefunctions.DurableActivityTrigger;
import com.microsoft.durabletask.azurefunctions.DurableOrchestrationTrigger;
import io.pqax.functions.App;
import io.pqax.functions.footprints.Arrival;
import io.pqax.functions.footprints.ExportFunctions;
import io.pqax.functions.steps.Activity;
import io.pqax.functions.steps.Polling;
import io.pqax.functions.steps.StepResult;
import io.pqax.functions.steps.Steps;
import io.pqax.internal.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The orchestration of a night and its activities. */
public final class NightFunctions {
    public static final String NIGHT = "Night";

    private static final String AWAIT_RUNS = "AwaitRuns";
    private static final String LINK = "LinkTargets";
    private static final String BUILD = "BuildEstate";
    private static final String ANNOUNCE = "AnnounceEstate";
    private static final String FIND_BACKLOG = "FindBacklog";
    /** Exports to one destination compete for its next commit. */
    private static final int EXPORTS_AT_A_TIME = 4;

    record Due(List<Arrival> arrivals) {}

    @FunctionName(NIGHT)
    public String night(@DurableOrchestrationTrigger(name = "context") TaskOrchestrationContext context) {
        Steps steps = new Steps(context);
        NightRequest night = steps.input(NightRequest.class);
        if (night.lastStartAt() != null) {
            Polling.until(context, steps, AWAIT_RUNS, night);
        }
        StepResult result = steps.call(LINK, night);
        if (result.succeeded() && steps.call(BUILD, night).succeeded()) {
            steps.call(ANNOUNCE, night);
        }
        List<Arrival> due = backlog(context, night);
        for (int first = 0; first < due.size(); first += EXPORTS_AT_A_TIME) {
            Map<String, Arrival> batch = new LinkedHashMap<>();
            for (int index = first; index < Math.min(due.size(), first + EXPORTS_AT_A_TIME); index++) {
                batch.put(night.id() + "-export-" + index, due.get(index));
            }
            // Steps of their own, so that a file that is refused for good does not stop the others.
            new Steps(context).orchestrateAll(ExportFunctions.DELIVER_ONCE, batch);
        }
        return Json.text(StepResult.DONE);
    }

    @FunctionName(AWAIT_RUNS)
    public String awaitRuns(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        return run(input, context, night -> Polling.doneIf(night.haveRunsEnded()));
    }

    @FunctionName(LINK)
    public String link(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        return run(input, context, NightSteps::link);
    }

    @FunctionName(BUILD)
    public String build(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        return run(input, context, NightSteps::buildEstate);
    }

    @FunctionName(ANNOUNCE)
    public String announce(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        return run(input, context, NightSteps::announce);
    }

    @FunctionName(FIND_BACKLOG)
    public String findBacklog(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        List<Arrival> due = new ArrayList<>();
        run(input, context, night -> {
            due.addAll(night.backlog());
            night.clearAbandonedWork();
            return StepResult.DONE;
        });
        return Json.text(new Due(due));
    }

    /** What is not found tonight is found tomorrow. */
    private static List<Arrival> backlog(TaskOrchestrationContext context, NightRequest night) {
        try {
            JsonNode answer = context.callActivity(FIND_BACKLOG, Json.tree(night), JsonNode.class)
                    .await();
            return Json.read(answer, Due.class).arrivals;
        } catch (TaskFailedException ended) {
            return List.of();
        }
    }

    private static String run(String input, ExecutionContext context, Function<NightSteps, StepResult> step) {
        NightRequest night = Json.read(input, NightRequest.class);
        return new Activity(context)
                .tag("run", night.id())
                .run(() -> step.apply(new NightSteps(App.current(), night, context)));
    }
}
