package io.pqax.collect.internal.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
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

    /** What {@link #run} starts from if nothing has been done. */
    public static StepOutcome start() {
        return StepOutcome.then(List.of(Step.FIRST));
    }

    /**
     * Does the first step, and also the second if that reads all the tables. For most sources there is no third, so
     * that the outcome asks for none and the collection is ready to be assembled.
     */
    public static StepOutcome startAlone(Function<Step, StepOutcome> perform) {
        StepOutcome listed = perform.apply(Step.FIRST);
        if (listed.next().size() != 1 || listed.next().get(0).kind() != Step.Kind.READ_TABLES) {
            return listed;
        }
        StepOutcome read = perform.apply(listed.next().get(0));
        return StepOutcome.join(List.of(StepOutcome.found(listed.tablesFound(), List.of()), read));
    }

    /** Null if the collection is ready to be assembled; otherwise why it has failed. */
    public static @Nullable String run(StepOutcome soFar, Runner runner) {
        List<Step> open = new ArrayList<>();
        StepOutcome outcome = soFar;
        while (outcome.failure() == null) {
            if (outcome.outage() != null) {
                runner.pause(Duration.ofMillis(outcome.pauseMillis()), outcome.outage());
            }
            open.addAll(outcome.next());
            if (open.isEmpty()) {
                return null;
            }
            Step.Kind earliest = Collections.min(open.stream().map(Step::kind).toList());
            List<Step> due =
                    open.stream().filter(step -> step.kind() == earliest).toList();
            open.removeIf(step -> step.kind() == earliest);
            outcome = runner.performAll(due);
        }
        return outcome.failure();
    }
}
