package io.pqax.functions.steps;

import io.pqax.collect.internal.plan.StepOutcome;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an activity or sub-orchestration tells its orchestrator. A failure is a value too, because the SDK loses results
 * and retries when a task throws.
 *
 * @param requests to the scanned storage, like {@code bytes}
 * @param outcome of one or more steps of a collection
 * @param footprintIds of the blobs that were exported, in their order
 */
public record StepResult(
        Status status,
        @Nullable String error,
        long requests,
        long bytes,
        @Nullable StepOutcome outcome,
        List<String> footprintIds) {
    public static final StepResult DONE = of(Status.DONE, null);

    public enum Status {
        DONE,
        /** Worth another try. */
        FAILED,
        /** The whole orchestration should end, and another try would change nothing. */
        STOPPED,
        /** Like {@code STOPPED}, because there is nothing to do. */
        EMPTY
    }

    public static StepResult of(Status status, @Nullable String error) {
        return new StepResult(status, error, 0, 0, null, List.of());
    }

    public static StepResult collected(StepOutcome outcome) {
        return new StepResult(Status.DONE, null, 0, 0, outcome, List.of());
    }

    public static StepResult exported(List<String> footprintIds) {
        return new StepResult(Status.DONE, null, 0, 0, null, footprintIds);
    }

    /** For a step that has logged its own failure. */
    public static StepResult doneIf(boolean succeeded) {
        return succeeded ? DONE : of(Status.FAILED, null);
    }

    public StepResult withCounts(long requests, long bytes) {
        return new StepResult(status, error, requests, bytes, outcome, footprintIds);
    }

    /** The outcome, or if there is none, what {@code brokeOff} makes of the error. */
    public StepOutcome outcomeOr(Function<String, StepOutcome> brokeOff) {
        return outcome != null ? outcome : brokeOff.apply(String.valueOf(error));
    }

    public boolean succeeded() {
        return status == Status.DONE;
    }
}
