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
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.List;

/** A large Delta log that keeps commits past its retention. */
public final class ExpiredLog implements Check {
    /** An idle table keeps old commits, and below this size that does no harm. */
    private static final Threshold SIZE = Threshold.size("logSize", 100 * Stakes.MIB);

    @Override
    public List<Threshold> thresholds() {
        return List.of(SIZE);
    }

    @Override
    public Outcome check(AdvisedTable table) {
        if (!table.isDelta()) {
            return Outcome.NOT_CONCERNED;
        }
        double size = NanMath.orElse(table.total(TableFields.LOG_SIZE), table.total(TableFields.METADATA_SIZE));
        double expired = size <= table.threshold(SIZE) ? 0 : table.total(TableFields.EXPIRED_LOG_SIZE);
        if (!(expired > 0)) {
            return Outcome.clearIfKnown(expired);
        }
        String evidence = Figures.size(expired) + " of the log's " + Figures.size(size)
                + " is past the log retention and older than a checkpoint.";
        Proposal proposal = new Proposal(Stakes.ofBytes(expired), evidence)
                .cause(Cause.NO_CHECKPOINT)
                .remedy(Remedy.CHECKPOINT)
                .gain(expired, Gauge.LOG, true)
                .action("Write a checkpoint, after which Spark cleans the log up. Never delete log files by hand.");
        return table.hasProperty("delta.enableExpiredLogCleanup", "false")
                ? proposal.object("delta.enableExpiredLogCleanup is false, so the history may be kept on purpose.")
                : proposal;
    }
}
