package io.pqax.advice.internal.rules.directlake;

import io.pqax.advice.internal.rules.Cause;
import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Rewrites;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.CompactionEstimate;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.facts.MaintenanceFacts;
import io.pqax.measure.internal.NanMath;

/** The cheapest rewrite that gives a table fewer row groups. */
final class FewerRowGroups {
    private static final long LARGEST_ROW_GROUP = Stakes.GIB;

    private FewerRowGroups() {}

    /** @param needed how many must go for a rewrite to be worth it */
    static Proposal propose(AdvisedTable table, Proposal proposal, double needed) {
        double spare = spare(table);
        CompactionEstimate compaction = CompactionEstimate.of(table);
        if (spare < needed) {
            return proposal.cause(Cause.PARTITIONS)
                    .action(
                            "A rewrite would not be enough. Use fewer partitions or rows, or move to a larger capacity.");
        }
        if (compaction.filesSaved() >= Math.max(needed, spare / 2)) {
            double gain = compaction.fileCount() >= table.files()
                    ? Math.min(spare, table.rowGroups() - table.files() + compaction.filesSaved())
                    : compaction.filesSaved();
            return Rewrites.compact(
                    table, proposal.cause(Cause.SMALL_FILES).gain(gain, Gauge.ROW_GROUPS, true), compaction.size());
        }
        proposal.cause(Cause.ROW_GROUP_SIZE)
                .gain(spare, Gauge.ROW_GROUPS, true)
                .action("Rewrite the table with larger row groups, and give its writer the same setting.");
        return Rewrites.overwrite(table, proposal, "parquet.block.size", Long.toString(LARGEST_ROW_GROUP));
    }

    /** The row groups beyond the fewest that the table's partitions, rows and bytes allow. */
    static double spare(AdvisedTable table) {
        double byTotals = Math.max(
                NanMath.orElse(table.total(TableFields.PARTITION_COUNT), 1),
                Math.ceil(NanMath.orElse(table.liveRows(), 0) / MaintenanceFacts.IDEAL_ROW_GROUP_ROWS));
        double byBytes = Math.ceil(table.liveSize() / LARGEST_ROW_GROUP);
        return table.rowGroups()
                - Math.max(byBytes, NanMath.orElse(table.total(TableFields.IDEAL_ROW_GROUP_COUNT), byTotals));
    }
}
