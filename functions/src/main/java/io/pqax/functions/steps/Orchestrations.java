package io.pqax.functions.steps;

import com.microsoft.durabletask.DurableTaskClient;
import com.microsoft.durabletask.OrchestrationMetadata;
import io.pqax.internal.Json;

/** Starts orchestrations from outside one. */
public final class Orchestrations {
    private Orchestrations() {}

    /** False if an instance of this id is there already. */
    public static boolean startOnce(DurableTaskClient client, String orchestrator, Object input, String id) {
        try {
            client.scheduleNewOrchestrationInstance(orchestrator, Json.tree(input), id);
            return true;
        } catch (RuntimeException e) {
            // Engines report "already exists" in different ways.
            OrchestrationMetadata instance = client.getInstanceMetadata(id, false);
            if (instance == null || !instance.isInstanceFound()) {
                throw e;
            }
            return false;
        }
    }
}
