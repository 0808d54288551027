package io.pqax.advice.internal.rules.layout;

import io.pqax.advice.internal.rules.Cause;
import io.pqax.advice.internal.rules.Check;
import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Rewrites;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.CompactionEstimate;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.Figures;
import java.util.List;

/** Small files that share a partition, and so could merge. */
public final class SmallFiles implements Check {
    /** Where Fabric's automatic compaction starts. */
    private static final Threshold COUNT = Threshold.number("smallFileCount", 50);

    /** Fewer count when together they make a file of a good size, which is the test of Fabric's fast optimize. */
    private static final Threshold FACTOR = Threshold.number("smallFileFactor", 1.3);

    @Override
    public List<Threshold> thresholds() {
        return List.of(COUNT, FACTOR);
    }

    @Override
    public Outcome check(AdvisedTable table) {
        if (table.isIceberg()) {
            return Outcome.NOT_CONCERNED;
        }
        CompactionEstimate compaction = CompactionEstimate.of(table);
        double smallBelow = table.total(TableFields.TARGET_FILE_SIZE) / 2;
        boolean isWorthIt = compaction.peakCount() >= table.threshold(COUNT)
                || compaction.peakSize() >= table.threshold(FACTOR) * smallBelow;
        if (!(isWorthIt && compaction.filesSaved() > 0)) {
            return Outcome.clearIfKnown(compaction.fileCount());
        }
        String evidence = Figures.count(compaction.fileCount()) + " of " + Figures.count(table.files(), "file")
                + " are under " + Figures.size(smallBelow) + " and could merge"
                + (table.total(TableFields.PARTITION_COUNT) > 1
                        ? ", " + Figures.count(compaction.peakCount()) + " of them in one partition."
                        : ".");
        Proposal proposal = new Proposal(Stakes.ofRequests(compaction.filesSaved()), evidence)
                .cause(Cause.SMALL_FILES)
                .gain(compaction.filesSaved(), Gauge.FILES, true);
        Rewrites.compact(table, proposal, compaction.size());
        return table.isDelta()
                ? proposal.caution(
                        "If they come back, set delta.autoOptimize.autoCompact and delta.autoOptimize.optimizeWrite. If the table is overwritten daily, fix its writer instead.")
                : proposal;
    }
}
