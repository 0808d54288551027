package io.pqax.functions.runs;

import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.durabletask.TaskOrchestrationContext;
import com.microsoft.durabletask.azurefunctions.DurableOrchestrationTrigger;
import io.pqax.collect.internal.plan.CollectionPlan;
import io.pqax.collect.internal.plan.Effort;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.functions.steps.StepResult;
import io.pqax.functions.steps.Steps;
import io.pqax.internal.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Runs the {@link CollectionPlan} as activities. This code is replayed, so it reads no setting, clock or store. */
public final class RunOrchestrators {
    static final String RUN = "Run";
    private static final String COLLECT_GROUP = "CollectGroup";

    /** Each turn replays the whole history, so more steps than this get histories of their own. */
    private static final int MOST_DIRECT_STEPS = 50;

    private static final int STEPS_PER_GROUP = 200;
    private static final int GROUPS_AT_A_TIME = 4;

    /** Some of the steps that are due. */
    record StepGroup(RunRequest run, List<Step> steps) {}

    @FunctionName(RUN)
    public String run(@DurableOrchestrationTrigger(name = "context") TaskOrchestrationContext context) {
        Steps steps = new Steps(context);
        RunRequest run = steps.input(RunRequest.class);
        long startedAt = context.getCurrentInstant().toEpochMilli();
        AsActivities runner = new AsActivities(context, steps, run);
        runner.show("discovering");
        // Tried once only. If a table kills it, the steps that follow can set that table apart.
        StepResult result = steps.callOnce(RunActivities.START, new RunActivities.StartInput(run, startedAt));
        if (result.outcome() != null || result.status() == StepResult.Status.FAILED) {
            result = runner.collect(result.outcomeOr(cause -> CollectionPlan.start()), startedAt);
        }
        return RunEnding.finish(context, steps, run, result);
    }

    @FunctionName(COLLECT_GROUP)
    public String collectGroup(@DurableOrchestrationTrigger(name = "context") TaskOrchestrationContext context) {
        Steps steps = new Steps(context);
        StepGroup group = steps.input(StepGroup.class);
        StepResult result = StepResult.collected(perform(steps, group));
        return Json.text(Objects.requireNonNullElse(steps.stop(), result).withCounts(steps.requests(), steps.bytes()));
    }

    private static StepOutcome perform(Steps steps, StepGroup group) {
        List<StepResult> results = steps.callAll(
                RunActivities.COLLECT,
                group.steps.stream()
                        .map(step -> new RunActivities.CollectInput(group.run, step))
                        .toList());
        return StepOutcome.join(IntStream.range(0, results.size())
                .mapToObj(index -> results.get(index).outcomeOr(group.steps.get(index)::brokeOff))
                .toList());
    }

    private static final class AsActivities implements CollectionPlan.Runner {
        private final TaskOrchestrationContext context;
        private final Steps steps;
        private final RunRequest run;
        private int groups;
        private int tables;
        private int tablesDone;

        AsActivities(TaskOrchestrationContext context, Steps steps, RunRequest run) {
            this.context = context;
            this.steps = steps;
            this.run = run;
        }

        /** The rest of the collection, up to its footprint. */
        StepResult collect(StepOutcome soFar, long startedAt) {
            String failure = CollectionPlan.run(count(soFar), this);
            StepResult stop = steps.stop();
            if (stop != null) {
                return stop;
            }
            if (failure != null) {
                return StepResult.of(StepResult.Status.FAILED, failure);
            }
            show("assembling");
            Effort effort =
                    new Effort(startedAt, context.getCurrentInstant().toEpochMilli(), steps.requests(), steps.bytes());
            return steps.call(RunActivities.ASSEMBLE, new RunActivities.AssembleInput(run, effort));
        }

        @Override
        public StepOutcome performAll(List<Step> due) {
            List<StepOutcome> outcomes = new ArrayList<>();
            if (due.size() <= MOST_DIRECT_STEPS) {
                outcomes.add(count(perform(steps, new StepGroup(run, due))));
            } else {
                for (int from = 0;
                        from < due.size() && steps.stop() == null;
                        from += STEPS_PER_GROUP * GROUPS_AT_A_TIME) {
                    outcomes.add(count(performInGroups(slice(due, from, STEPS_PER_GROUP * GROUPS_AT_A_TIME))));
                }
            }
            return steps.stop() == null ? StepOutcome.join(outcomes) : StepOutcome.NOTHING;
        }

        @Override
        public void pause(Duration length, String cause) {
            context.createTimer(length).await();
        }

        void show(String phase) {
            context.setCustomStatus(new RunStatus.Progress(phase, tables, tablesDone));
        }

        private StepOutcome performInGroups(List<Step> due) {
            Map<String, StepGroup> byId = new LinkedHashMap<>();
            for (int from = 0; from < due.size(); from += STEPS_PER_GROUP) {
                byId.put(run.id() + "-group-" + groups++, new StepGroup(run, slice(due, from, STEPS_PER_GROUP)));
            }
            return StepOutcome.join(steps.orchestrateAll(COLLECT_GROUP, byId).stream()
                    .map(result -> result.outcomeOr(StepOutcome::failed))
                    .toList());
        }

        private StepOutcome count(StepOutcome outcome) {
            tables += outcome.tablesFound();
            tablesDone += outcome.tablesDone();
            if (tables > 0) {
                show("collecting");
            }
            return outcome;
        }

        private static List<Step> slice(List<Step> all, int from, int most) {
            return all.subList(from, Math.min(all.size(), from + most));
        }
    }
}
