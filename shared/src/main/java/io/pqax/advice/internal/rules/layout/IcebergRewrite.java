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
import io.pqax.internal.facts.MaintenanceFacts;
import io.pqax.measure.internal.Figures;
import java.util.List;
import java.util.Objects;

/** Small or mostly deleted files of an Iceberg table. */
public final class IcebergRewrite implements Check {
    /** The default of Iceberg's own {@code min-input-files}. */
    private static final Threshold SMALL_FILE_COUNT = Threshold.number("icebergSmallFileCount", 5);

    @Override
    public List<Threshold> thresholds() {
        return List.of(SMALL_FILE_COUNT, Rewrites.ICEBERG_DELETED_SHARE);
    }

    @Override
    public Outcome check(AdvisedTable table) {
        if (!table.isIceberg()) {
            return Outcome.NOT_CONCERNED;
        }
        CompactionEstimate compaction = CompactionEstimate.of(table);
        int percent = Rewrites.icebergDeletedPercent(table);
        MaintenanceFacts.Deletions heavy = Objects.requireNonNullElse(
                MaintenanceFacts.Deletions.over(percent - 1, table.facts()), MaintenanceFacts.Deletions.NONE);
        // One call takes in both kinds of file, and a file can be of both.
        double rewritten = Math.min(table.liveSize(), compaction.size() + (double) heavy.fileSize());
        if (compaction.peakCount() >= table.threshold(SMALL_FILE_COUNT) && compaction.filesSaved() > 0) {
            String evidence =
                    Figures.count(compaction.fileCount(), "file") + " are under three quarters of the target of "
                            + Figures.size(table.total(TableFields.TARGET_FILE_SIZE)) + ", "
                            + Figures.count(compaction.peakCount()) + " of them in one partition.";
            Proposal proposal = new Proposal(Stakes.ofRequests(compaction.filesSaved()), evidence)
                    .cause(Cause.SMALL_FILES)
                    .gain(compaction.filesSaved(), Gauge.FILES, true);
            return Rewrites.compact(table, proposal, rewritten);
        }
        if (heavy.fileCount() == 0) {
            return Outcome.clearIfKnown(compaction.fileCount());
        }
        double gain = (double) heavy.deletedSize();
        String evidence =
                percent + "% or more of the rows are deleted in " + Figures.count(heavy.fileCount(), "file") + ".";
        return Rewrites.compact(
                table, new Proposal(Stakes.ofBytes(gain), evidence).gain(gain, Gauge.LIVE, true), rewritten);
    }
}
