package io.pqax.functions.runs;

import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.durabletask.TaskOrchestrationContext;
import com.microsoft.durabletask.azurefunctions.DurableOrchestrationTrigger;
import io.pqax.collect.TableKey;
import io.pqax.collect.TableList;
import io.pqax.functions.runs.RunActivities.Assembly;
import io.pqax.functions.runs.RunActivities.TableStep;
import io.pqax.functions.runs.RunStatus.Progress;
import io.pqax.functions.steps.StepResult;
import io.pqax.functions.steps.Steps;
import io.pqax.internal.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The order of a run's steps. This code is replayed, so it reads no setting, clock or store. */
public final class RunOrchestrators {
    static final String RUN = "Run";
    private static final String COLLECT_LIST = "CollectList";
    private static final int LISTS_AT_A_TIME = 4;

    record ListStep(RunRequest run, TableList list) {}

    @FunctionName(RUN)
    public String run(@DurableOrchestrationTrigger(name = "context") TaskOrchestrationContext context) {
        Steps steps = new Steps(context);
        RunRequest run = steps.input(RunRequest.class);
        long startedAt = context.getCurrentInstant().toEpochMilli();

        context.setCustomStatus(new Progress("discovering", 0, 0));
        StepResult result = steps.call(RunActivities.DISCOVER, run);
        if (result.succeeded()) {
            collect(context, steps, run, result.lists());
            long now = context.getCurrentInstant().toEpochMilli();
            Assembly assembly = new Assembly(run, startedAt, now, steps.requests(), steps.bytes());
            result = steps.callAll(RunActivities.ASSEMBLE, List.of(assembly)).get(0);
        }

        return RunEnding.finish(context, steps, run, result);
    }

    /** Collects the tables of one list. One that fails for good is left unfinished, and assembly makes it an issue. */
    @FunctionName(COLLECT_LIST)
    public String collectList(@DurableOrchestrationTrigger(name = "context") TaskOrchestrationContext context) {
        Steps steps = new Steps(context);
        ListStep input = steps.input(ListStep.class);
        List<TableStep> tables = IntStream.range(0, input.list().size())
                .mapToObj(index ->
                        new TableStep(input.run(), new TableKey(input.list().name(), index), 0))
                .toList();
        List<StepResult> results = steps.callAll(RunActivities.COLLECT_TABLE, tables);

        List<TableList> more = new ArrayList<>();
        List<TableStep> slices = new ArrayList<>();
        for (int index = 0; index < tables.size(); index++) {
            more.addAll(results.get(index).lists());
            for (int slice = 0; slice < results.get(index).slices(); slice++) {
                slices.add(new TableStep(input.run(), tables.get(index).table(), slice));
            }
        }
        readSlices(steps, slices);

        StepResult stop = steps.stop();
        return Json.text((stop != null ? stop : StepResult.found(more, 0)).withCounts(steps.requests(), steps.bytes()));
    }

    private static void collect(TaskOrchestrationContext context, Steps steps, RunRequest run, List<TableList> found) {
        List<TableList> lists = new ArrayList<>(found);
        int done = 0;
        while (done < lists.size() && steps.stop() == null) {
            context.setCustomStatus(new Progress("collecting", tablesIn(lists), tablesIn(lists.subList(0, done))));
            Map<String, ListStep> batch = new LinkedHashMap<>();
            for (; done < lists.size() && batch.size() < LISTS_AT_A_TIME; done++) {
                batch.put(run.id() + "-list-" + done, new ListStep(run, lists.get(done)));
            }
            steps.orchestrateAll(COLLECT_LIST, batch).forEach(result -> lists.addAll(result.lists()));
        }
        context.setCustomStatus(new Progress("assembling", tablesIn(lists), tablesIn(lists.subList(0, done))));
    }

    private static void readSlices(Steps steps, List<TableStep> slices) {
        List<StepResult> results = steps.callAll(RunActivities.READ_SLICE, slices);
        Map<TableKey, Boolean> whole = new LinkedHashMap<>();
        for (int index = 0; index < slices.size(); index++) {
            whole.merge(slices.get(index).table(), results.get(index).succeeded(), Boolean::logicalAnd);
        }
        steps.callAll(
                RunActivities.FINISH_TABLE,
                slices.stream()
                        .filter(step -> step.slice() == 0 && whole.getOrDefault(step.table(), false))
                        .toList());
    }

    private static int tablesIn(List<TableList> lists) {
        return lists.stream().mapToInt(TableList::size).sum();
    }
}
