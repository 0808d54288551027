package io.pqax.collect.internal.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a collection's steps up to its assembly, one kind after the other. An orchestrator replays this code, so it
 * reads no setting, clock or store, and catches nothing.
 */
public final class CollectionPlan {
    /** Where the steps run: on threads, or as activities. */
    public interface Runner {
        /** Performs the steps side by side. A runner that was told to stop asks for no more. */
        StepOutcome performAll(List<Step> steps);

        void pause(Duration length, String cause);
    }

    private CollectionPlan() {}

    /** Null if the collection is ready to be assembled; otherwise why it has failed. */
    public static @Nullable String run(Runner runner) {
        List<Step> open = new ArrayList<>(List.of(Step.FIRST));
        while (!open.isEmpty()) {
            Step.Kind earliest = Collections.min(open.stream().map(Step::kind).toList());
            List<Step> due =
                    open.stream().filter(step -> step.kind() == earliest).toList();
            open.removeIf(step -> step.kind() == earliest);
            StepOutcome outcome = runner.performAll(due);
            if (outcome.failure() != null) {
                return outcome.failure();
            }
            if (outcome.outage() != null) {
                runner.pause(Duration.ofMillis(outcome.pauseMillis()), outcome.outage());
            }
            open.addAll(outcome.next());
        }
        return null;
    }
}
