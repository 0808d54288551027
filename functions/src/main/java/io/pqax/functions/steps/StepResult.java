package io.pqax.functions.steps;

import io.pqax.collect.TableList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an activity or sub-orchestration tells its orchestrator. A failure is a value too, because the SDK loses results
 * and retries when a task throws.
 *
 * @param requests to the scanned storage, like {@code bytes}
 * @param lists of tables that are still to be collected
 * @param slices of a big table that are still to be read
 * @param footprintSize in bytes, of the footprint that has landed
 */
public record StepResult(
        Status status,
        @Nullable String error,
        long requests,
        long bytes,
        List<TableList> lists,
        int slices,
        @Nullable String footprintId,
        long footprintSize) {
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
        return new StepResult(status, error, 0, 0, List.of(), 0, null, 0);
    }

    public static StepResult found(List<TableList> lists, int slices) {
        return new StepResult(Status.DONE, null, 0, 0, lists, slices, null, 0);
    }

    public static StepResult landed(long footprintSize) {
        return new StepResult(Status.DONE, null, 0, 0, List.of(), 0, null, footprintSize);
    }

    public static StepResult exported(String footprintId) {
        return new StepResult(Status.DONE, null, 0, 0, List.of(), 0, footprintId, 0);
    }

    /** For a step that has logged its own failure. */
    public static StepResult doneIf(boolean succeeded) {
        return succeeded ? DONE : of(Status.FAILED, null);
    }

    public StepResult withCounts(long requests, long bytes) {
        return new StepResult(status, error, requests, bytes, lists, slices, footprintId, footprintSize);
    }

    public boolean succeeded() {
        return status == Status.DONE;
    }
}
