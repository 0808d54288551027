package io.pqax.functions.runs;

import com.microsoft.durabletask.DurableTaskClient;
import com.microsoft.durabletask.OrchestrationMetadata;
import io.pqax.functions.App;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a run stands, from its record and its orchestration together.
 *
 * @param outcome null while the run is under way
 * @param scheduled false until its orchestration exists
 */
public record RunStatus(
        @Nullable RunOutcome outcome, @Nullable Progress progress, boolean scheduled) {
    /** Longer than any start takes. An older run without an orchestration lost its starter, or was purged. */
    private static final Duration START_GRACE = Duration.ofMinutes(10);

    private static final String LOST = "The run ended without storing its outcome. The app's log has the cause.";

    /** The orchestration's custom status. {@code tables} can still grow, when a folder turns out to be a schema. */
    public record Progress(String phase, int tables, int tablesDone) {}

    public static RunStatus of(App app, DurableTaskClient client, RunRequest run) {
        // In this order, since a run stores its outcome before its orchestration ends.
        OrchestrationMetadata instance = client.getInstanceMetadata(run.id(), true);
        Optional<RunOutcome> outcome = new RunRecords(app).outcome(run.id());
        if (outcome.isPresent()) {
            return new RunStatus(outcome.get(), null, true);
        }
        // An unknown instance reads as running.
        if (instance == null || !instance.isInstanceFound()) {
            long giveUpAt = run.requestedAt() + START_GRACE.toMillis();
            return app.clock().millis() < giveUpAt ? new RunStatus(null, null, false) : lost(giveUpAt);
        }
        if (instance.isCompleted()) {
            return lost(instance.getLastUpdatedAt().toEpochMilli());
        }
        long stuckAt = new RunRecords(app).givenUpAt(run.requestedAt());
        return app.clock().millis() > stuckAt
                ? lost(stuckAt)
                : new RunStatus(null, instance.readCustomStatusAs(Progress.class), true);
    }

    /** Its orchestration will never run its last steps. */
    boolean isLost() {
        return outcome != null && LOST.equals(outcome.error());
    }

    private static RunStatus lost(long at) {
        return new RunStatus(new RunOutcome(RunOutcome.Status.FAILED, LOST, at), null, true);
    }
}
