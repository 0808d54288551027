package io.pqax.functions.steps;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.durabletask.CompositeTaskFailedException;
import com.microsoft.durabletask.Task;
import com.microsoft.durabletask.TaskFailedException;
import com.microsoft.durabletask.TaskOrchestrationContext;
import io.pqax.functions.steps.StepResult.Status;
import io.pqax.internal.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How an orchestrator calls activities and sub-orchestrations, and the sum of what they requested.
 *
 * <p>The SDK's own retry policies miscount attempts in a fan-out, so failures are tried again here, in rounds. Results
 * are asked for as {@link JsonNode}, because one that cannot be bound hangs the orchestration. Nothing here may catch
 * {@code RuntimeException} or use {@code finally}: {@code await} yields by throwing.
 */
public final class Steps {
    /** Each turn replays the whole history, so its cost grows with the square of this. */
    private static final int BATCH = 200;

    private static final List<Duration> PAUSES = List.of(Duration.ofSeconds(2), Duration.ofSeconds(30));

    private final TaskOrchestrationContext context;
    private long requests;
    private long bytes;
    private @Nullable StepResult stop;

    public Steps(TaskOrchestrationContext context) {
        this.context = context;
    }

    public <T> T input(Class<T> type) {
        return Json.read(context.getInput(JsonNode.class), type);
    }

    public long requests() {
        return requests;
    }

    public long bytes() {
        return bytes;
    }

    /** The first result that asked for the orchestration to end. */
    public @Nullable StepResult stop() {
        return stop;
    }

    public StepResult call(String activity, Object input) {
        return callBatch(activity, List.of(input)).get(0);
    }

    /** As {@link #call}, but a failure is not tried again. */
    public StepResult callOnce(String activity, Object input) {
        return awaitAll(List.of(context.callActivity(activity, Json.tree(input), JsonNode.class)))
                .get(0);
    }

    /** A result for each input. After a stop nothing more is started, and the stop stands for the rest. */
    public List<StepResult> callAll(String activity, List<?> inputs) {
        List<StepResult> results = new ArrayList<>();
        while (results.size() < inputs.size()) {
            List<?> batch = inputs.subList(results.size(), Math.min(inputs.size(), results.size() + BATCH));
            results.addAll(stop == null ? callBatch(activity, batch) : List.of(stop));
        }
        return results;
    }

    /** Runs one sub-orchestration for each instance id, side by side. */
    public List<StepResult> orchestrateAll(String orchestrator, Map<String, ?> inputsById) {
        return awaitAll(inputsById.entrySet().stream()
                .map(each -> context.callSubOrchestrator(
                        orchestrator, Json.tree(each.getValue()), each.getKey(), JsonNode.class))
                .toList());
    }

    private List<StepResult> callBatch(String activity, List<?> inputs) {
        StepResult[] results = new StepResult[inputs.size()];
        List<Integer> open = IntStream.range(0, inputs.size()).boxed().toList();
        for (int round = 0; ; round++) {
            List<StepResult> answers = awaitAll(open.stream()
                    .map(index -> context.callActivity(activity, Json.tree(inputs.get(index)), JsonNode.class))
                    .toList());
            for (int answer = 0; answer < answers.size(); answer++) {
                results[open.get(answer)] = answers.get(answer);
            }
            open = open.stream()
                    .filter(index -> results[index].status() == Status.FAILED)
                    .toList();
            if (open.isEmpty() || round == PAUSES.size()) {
                return Arrays.asList(results);
            }
            context.createTimer(PAUSES.get(round)).await();
        }
    }

    private List<StepResult> awaitAll(List<Task<JsonNode>> tasks) {
        try {
            return context.allOf(tasks).await().stream().map(this::count).toList();
        } catch (CompositeTaskFailedException e) {
            return tasks.stream().map(this::recover).toList();
        }
    }

    /** A task throws only when the host ended it, or when its JVM ran out of memory. */
    private StepResult recover(Task<JsonNode> finished) {
        try {
            return count(finished.await());
        } catch (TaskFailedException e) {
            return StepResult.of(
                    Status.FAILED,
                    "The host ended " + e.getTaskName() + ": it ran out of time or memory, or lost its worker.");
        }
    }

    private StepResult count(JsonNode answer) {
        StepResult result = Json.read(answer, StepResult.class);
        requests += result.requests();
        bytes += result.bytes();
        if (stop == null && (result.status() == Status.STOPPED || result.status() == Status.EMPTY)) {
            stop = result;
        }
        return result;
    }
}
