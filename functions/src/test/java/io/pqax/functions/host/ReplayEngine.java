package io.pqax.functions.host;

import com.google.protobuf.StringValue;
import com.google.protobuf.Timestamp;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.CompleteOrchestrationAction;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.CreateSubOrchestrationAction;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.HistoryEvent;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.OrchestrationStatus;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.OrchestratorAction;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.OrchestratorRequest;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.OrchestratorResponse;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.ScheduleTaskAction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;

/** Drives the app's orchestrators through the SDK's own replay, in process and with timers that fire at once. */
public final class ReplayEngine {
    public static final BinaryOperator<String> REAL_ACTIVITIES = DurableWorker::activity;

    /** From an activity's name and input to its result. Tests wrap it to watch or break activities. */
    public BinaryOperator<String> activities = REAL_ACTIVITIES;

    /** Every input, result and custom status that would be stored in the history. */
    public final List<String> payloads = new ArrayList<>();

    public int largestFanOut;

    /** Runs an orchestration to its end, and returns its output. */
    public String run(String name, String id, String input) {
        List<HistoryEvent> past = new ArrayList<>();
        HistoryEvent.Builder start = HistoryEvent.newBuilder();
        start.getExecutionStartedBuilder()
                .setName(name)
                .setInput(payload(input))
                .getOrchestrationInstanceBuilder()
                .setInstanceId(id);
        List<HistoryEvent> queued = new ArrayList<>(List.of(start.build()));
        while (!queued.isEmpty()) {
            Instant now = Instant.now();
            HistoryEvent.Builder turn = HistoryEvent.newBuilder()
                    .setTimestamp(Timestamp.newBuilder()
                            .setSeconds(now.getEpochSecond())
                            .setNanos(now.getNano()));
            turn.getOrchestratorStartedBuilder();
            queued.add(0, turn.build());
            OrchestratorResponse response = DurableWorker.replay(OrchestratorRequest.newBuilder()
                    .setInstanceId(id)
                    .addAllPastEvents(past)
                    .addAllNewEvents(queued)
                    .build());
            past.addAll(queued);
            queued.clear();
            payloads.add(response.getCustomStatus().getValue());
            largestFanOut = Math.max(largestFanOut, response.getActionsCount());
            for (OrchestratorAction action : response.getActionsList()) {
                if (action.hasCompleteOrchestration()) {
                    return output(action.getCompleteOrchestration());
                }
                HistoryEvent.Builder begun = HistoryEvent.newBuilder().setEventId(action.getId());
                queued.add(perform(action, begun));
                past.add(begun.build());
            }
        }
        throw new AssertionError(name + " hangs: it neither ended nor waits for anything.");
    }

    private HistoryEvent perform(OrchestratorAction action, HistoryEvent.Builder begun) {
        HistoryEvent.Builder ended = HistoryEvent.newBuilder();
        if (action.hasScheduleTask()) {
            ScheduleTaskAction task = action.getScheduleTask();
            begun.getTaskScheduledBuilder().setName(task.getName()).setInput(task.getInput());
            try {
                String result = activities.apply(
                        task.getName(), payload(task.getInput().getValue()).getValue());
                ended.getTaskCompletedBuilder()
                        .setTaskScheduledId(action.getId())
                        .setResult(payload(result));
            } catch (RuntimeException e) {
                ended.getTaskFailedBuilder()
                        .setTaskScheduledId(action.getId())
                        .getFailureDetailsBuilder()
                        .setErrorType(e.getClass().getName());
            }
        } else if (action.hasCreateSubOrchestration()) {
            CreateSubOrchestrationAction child = action.getCreateSubOrchestration();
            begun.getSubOrchestrationInstanceCreatedBuilder().setName(child.getName());
            String result =
                    run(child.getName(), child.getInstanceId(), child.getInput().getValue());
            ended.getSubOrchestrationInstanceCompletedBuilder()
                    .setTaskScheduledId(action.getId())
                    .setResult(payload(result));
        } else {
            Timestamp fireAt = action.getCreateTimer().getFireAt();
            begun.getTimerCreatedBuilder().setFireAt(fireAt);
            ended.getTimerFiredBuilder().setTimerId(action.getId()).setFireAt(fireAt);
        }
        return ended.build();
    }

    private static String output(CompleteOrchestrationAction end) {
        if (end.getOrchestrationStatus() != OrchestrationStatus.ORCHESTRATION_STATUS_COMPLETED) {
            throw new AssertionError(end.getFailureDetails().toString());
        }
        return end.getResult().getValue();
    }

    private StringValue payload(String text) {
        payloads.add(text);
        return StringValue.of(text);
    }
}
