package io.pqax.functions.nights;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.durabletask.TaskFailedException;
import com.microsoft.durabletask.TaskOrchestrationContext;
import com.microsoft.durabletask.azurefunctions.DurableActivityTrigger;
import com.microsoft.durabletask.azurefunctions.DurableOrchestrationTrigger;
import io.pqax.functions.App;
import io.pqax.functions.footprints.Backlog;
import io.pqax.functions.footprints.ExportFunctions;
import io.pqax.functions.steps.Activity;
import io.pqax.functions.steps.Polling;
import io.pqax.functions.steps.StepResult;
import io.pqax.functions.steps.Steps;
import io.pqax.internal.Json;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** The orchestration of a night and its activities. */
public final class NightFunctions {
    public static final String NIGHT = "Night";

    private static final String AWAIT_RUNS = "AwaitRuns";
    private static final String LINK = "LinkTargets";
    private static final String BUILD = "BuildEstate";
    private static final String FIND_BACKLOG = "FindBacklog";
    private static final String RELEASE = "ReleaseNight";

    /** The pauses grow by a quarter, which keeps both the delay and the history short. */
    private static final Polling.Pace WAITING = new Polling.Pace(1.25, Duration.ofMinutes(5));

    /** @param isLinked whether the night's footprints have been compared with each other, and so may be exported */
    record Search(NightRequest night, boolean isLinked) {}

    @FunctionName(NIGHT)
    public String night(@DurableOrchestrationTrigger(name = "context") TaskOrchestrationContext context) {
        Steps steps = new Steps(context);
        NightRequest night = steps.input(NightRequest.class);
        if (night.lastStartAt() != null) {
            Polling.until(context, steps, AWAIT_RUNS, night, WAITING);
        }
        boolean isLinked = steps.call(LINK, night).succeeded();
        if (isLinked) {
            steps.call(BUILD, night);
        }
        ExportFunctions.deliverAll(context, night.id(), backlog(context, new Search(night, isLinked)));
        if (isLinked && night.lastStartAt() != null) {
            steps.call(RELEASE, night);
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

    @FunctionName(FIND_BACKLOG)
    public String findBacklog(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        Search search = Json.read(input, Search.class);
        AtomicReference<Backlog.Plan> plan = new AtomicReference<>(Backlog.Plan.NOTHING);
        run(search.night, context, night -> {
            plan.set(Backlog.Plan.of(night.backlog(search.isLinked)));
            night.clearAbandonedWork();
            return StepResult.DONE;
        });
        return Json.text(Objects.requireNonNull(plan.get()));
    }

    @FunctionName(RELEASE)
    public String release(@DurableActivityTrigger(name = "input") String input, ExecutionContext context) {
        return run(input, context, NightSteps::release);
    }

    /** What is not found tonight is left to the blob trigger, or found tomorrow. */
    private static Backlog.Plan backlog(TaskOrchestrationContext context, Search search) {
        try {
            JsonNode answer = context.callActivity(FIND_BACKLOG, Json.tree(search), JsonNode.class)
                    .await();
            return Json.read(answer, Backlog.Plan.class);
        } catch (TaskFailedException ended) {
            return Backlog.Plan.NOTHING;
        }
    }

    private static String run(String input, ExecutionContext context, Function<NightSteps, StepResult> step) {
        return run(Json.read(input, NightRequest.class), context, step);
    }

    private static String run(NightRequest night, ExecutionContext context, Function<NightSteps, StepResult> step) {
        return new Activity(context)
                .tag("run", night.id())
                .run(() -> step.apply(new NightSteps(App.current(), night, context)));
    }
}
