package io.pqax.functions.host;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.StringValue;
import com.microsoft.durabletask.OrchestrationRunner;
import com.microsoft.durabletask.OrchestratorFunction;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.ActivityRequest;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.ActivityResponse;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.GetWorkItemsRequest;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.OrchestratorRequest;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.OrchestratorResponse;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.TaskFailureDetails;
import com.microsoft.durabletask.implementation.protobuf.TaskHubSidecarServiceGrpc;
import com.microsoft.durabletask.implementation.protobuf.TaskHubSidecarServiceGrpc.TaskHubSidecarServiceBlockingStub;
import io.grpc.ManagedChannelBuilder;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Takes work from a Durable Task engine and gives it to the app's orchestrators and activities. */
final class DurableWorker {
    private final TaskHubSidecarServiceBlockingStub engine;
    private final ExecutorService activities;
    private final boolean deliversTwice;

    /** With {@code deliversTwice}, each activity runs a second time, beside or after the first. */
    DurableWorker(int enginePort, int activitiesAtATime, boolean deliversTwice) {
        this.engine =
                TaskHubSidecarServiceGrpc.newBlockingStub(ManagedChannelBuilder.forAddress("127.0.0.1", enginePort)
                        .usePlaintext()
                        .maxInboundMessageSize(Integer.MAX_VALUE)
                        .build());
        this.activities = Executors.newFixedThreadPool(activitiesAtATime);
        this.deliversTwice = deliversTwice;
    }

    /** One turn of an orchestrator, through the call that the SDK's middleware makes. */
    static OrchestratorResponse replay(OrchestratorRequest request) {
        OrchestratorFunction<Object> orchestrator =
                context -> AppFunction.named(context.getName()).call(context, Map.of(), null);
        try {
            return OrchestratorResponse.parseFrom(OrchestrationRunner.loadAndRun(request.toByteArray(), orchestrator));
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException(e);
        }
    }

    /** An activity gets its input as raw JSON, and its result must be text. */
    static String activity(String name, String input) {
        return (String) AppFunction.named(name).call(input, Map.of(), null);
    }

    /** Returns when the engine goes away. */
    void work() {
        engine.getWorkItems(GetWorkItemsRequest.getDefaultInstance()).forEachRemaining(item -> {
            if (item.hasOrchestratorRequest()) {
                engine.completeOrchestratorTask(replay(item.getOrchestratorRequest()));
                return;
            }
            activities.execute(() -> engine.completeActivityTask(run(item.getActivityRequest())));
            if (deliversTwice) {
                activities.execute(() -> run(item.getActivityRequest()));
            }
        });
    }

    private static ActivityResponse run(ActivityRequest request) {
        ActivityResponse.Builder response = ActivityResponse.newBuilder()
                .setInstanceId(request.getOrchestrationInstance().getInstanceId())
                .setTaskId(request.getTaskId());
        try {
            response.setResult(StringValue.of(
                    activity(request.getName(), request.getInput().getValue())));
        } catch (RuntimeException e) {
            e.printStackTrace();
            response.setFailureDetails(
                    TaskFailureDetails.newBuilder().setErrorType(e.getClass().getName()));
        }
        return response.build();
    }
}
