package io.pqax.functions.host;

import com.google.gson.Gson;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.CreateInstanceRequest;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.CreateInstanceResponse;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.GetInstanceRequest;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.GetInstanceResponse;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.OrchestrationStatus;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.PurgeInstanceFilter;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.PurgeInstancesRequest;
import com.microsoft.durabletask.implementation.protobuf.OrchestratorService.PurgeInstancesResponse;
import com.microsoft.durabletask.implementation.protobuf.TaskHubSidecarServiceGrpc.TaskHubSidecarServiceImplBase;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What the SDK's client talks to in unit tests. Orchestrations wait until {@link #runAll} is called. */
public final class LocalHub extends TaskHubSidecarServiceImplBase implements AutoCloseable {
    static {
        // Protobuf warns once for each of the Durable SDK's message classes, which would bury the tests' output.
        System.setProperty("com.google.protobuf.use_unsafe_pre22_gencode", "true");
    }

    public final ReplayEngine engine = new ReplayEngine();
    public final Map<String, OrchestrationStatus> instances = new ConcurrentHashMap<>();
    public volatile PurgeInstanceFilter purged;

    private final Queue<CreateInstanceRequest> waiting = new ConcurrentLinkedQueue<>();
    private final Server server;

    public LocalHub() throws IOException {
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(this)
                .build()
                .start();
    }

    /** The client binding, filled with Gson as the worker fills it. */
    static DurableClientContext binding(int port) {
        return new Gson().fromJson("{\"rpcBaseUrl\": \"http://127.0.0.1:" + port + "\"}", DurableClientContext.class);
    }

    public DurableClientContext binding() {
        return binding(server.getPort());
    }

    public void runAll() {
        for (CreateInstanceRequest next; (next = waiting.poll()) != null; ) {
            engine.run(next.getName(), next.getInstanceId(), next.getInput().getValue());
            instances.put(next.getInstanceId(), OrchestrationStatus.ORCHESTRATION_STATUS_COMPLETED);
        }
    }

    @Override
    public void startInstance(CreateInstanceRequest request, StreamObserver<CreateInstanceResponse> answer) {
        if (instances.putIfAbsent(request.getInstanceId(), OrchestrationStatus.ORCHESTRATION_STATUS_PENDING) != null) {
            answer.onError(Status.ALREADY_EXISTS.asException());
            return;
        }
        waiting.add(request);
        reply(
                answer,
                CreateInstanceResponse.newBuilder()
                        .setInstanceId(request.getInstanceId())
                        .build());
    }

    @Override
    public void getInstance(GetInstanceRequest request, StreamObserver<GetInstanceResponse> answer) {
        GetInstanceResponse.Builder instance = GetInstanceResponse.newBuilder();
        OrchestrationStatus status = instances.get(request.getInstanceId());
        if (status != null) {
            instance.setExists(true)
                    .getOrchestrationStateBuilder()
                    .setInstanceId(request.getInstanceId())
                    .setName("any")
                    .setOrchestrationStatus(status);
        }
        reply(answer, instance.build());
    }

    @Override
    public void purgeInstances(PurgeInstancesRequest request, StreamObserver<PurgeInstancesResponse> answer) {
        purged = request.getPurgeInstanceFilter();
        instances.values().removeIf(purged.getRuntimeStatusList()::contains);
        reply(answer, PurgeInstancesResponse.getDefaultInstance());
    }

    private static <T> void reply(StreamObserver<T> answer, T value) {
        answer.onNext(value);
        answer.onCompleted();
    }

    @Override
    public void close() {
        server.shutdownNow();
    }
}
