package io.pqax.advice.internal.rules.storage;

import io.pqax.advice.internal.rules.Cause;
import io.pqax.advice.internal.rules.Check;
import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Remedy;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.measure.internal.Figures;
import java.util.List;

/** A Delta log of which every reader replays too many commits. */
public final class MissingCheckpoint implements Check {
    /** The longest interval that a common writer has by default: that of delta-rs. */
    private static final Threshold COMMITS = Threshold.number("checkpointCommits", 100);

    private static final int SPARK_INTERVAL = 10;

    @Override
    public List<Threshold> thresholds() {
        return List.of(COMMITS);
    }

    @Override
    public Outcome check(AdvisedTable table) {
        if (!table.isDelta()) {
            return Outcome.NOT_CONCERNED;
        }
        double commits = table.commitsToReplay();
        String interval = table.property("delta.checkpointInterval");
        double limit = Math.max(
                table.threshold(COMMITS),
                2.0 * (interval.matches("\\d{1,9}") ? Integer.parseInt(interval) : SPARK_INTERVAL));
        if (!(commits > limit)) {
            return Outcome.clearIfKnown(commits);
        }
        return new Proposal(
                        Stakes.ofRequests(commits - 1),
                        "Every reader replays " + Figures.count(commits, "commit") + " that no checkpoint covers.")
                .cause(Cause.NO_CHECKPOINT)
                .remedy(Remedy.CHECKPOINT)
                .gain(commits - 1, Gauge.LOG_READS, true)
                .action("Write a checkpoint, then have the table's writer do so regularly, or batch its writes.")
                .caution(
                        "The statements change the table's metadata, which fails a write that is under way. After a checkpoint, Spark deletes the commits that are past the log retention.");
    }
}
