package io.pqax.advice.internal.rules.layout;

import io.pqax.advice.internal.rules.Check;
import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Rewrites;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.facts.MaintenanceFacts;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.internal.Figures;
import java.util.List;

/** Rows of a Delta table that are marked as deleted, and that every scan still reads. */
public final class DeletionVectors implements Check {
    /** The share from which OPTIMIZE takes a file in by default. */
    private static final Threshold FILE_SHARE = Threshold.share("deletedFileShare", 0.05);

    /** A Fabric warehouse compacts from this share. Past it every query pays too, so the bytes weigh tenfold. */
    private static final Threshold TABLE_SHARE = Threshold.share("deletedTableShare", 0.1);

    @Override
    public List<Threshold> thresholds() {
        return List.of(FILE_SHARE, TABLE_SHARE);
    }

    @Override
    public Outcome check(AdvisedTable table) {
        if (!table.isDelta()) {
            return Outcome.NOT_CONCERNED;
        }
        double share = deletedShare(table);
        int percent = (int) Math.round(100 * table.threshold(FILE_SHARE));
        MaintenanceFacts.Deletions heavy = MaintenanceFacts.Deletions.over(percent, table.facts());
        MaintenanceFacts.Deletions all = MaintenanceFacts.Deletions.over(0, table.facts());
        if (heavy == null || all == null) {
            return share > table.threshold(FILE_SHARE)
                    ? Rewrites.purge(
                            propose(table, table.measured().term(TableMeasureFields.DELETED), ""), table.liveSize())
                    : Outcome.clearIfKnown(table.total(TableFields.DELETED_ROW_COUNT) == 0 ? 0 : share);
        }
        if (heavy.fileCount() == 0) {
            return Outcome.CLEAR;
        }
        String where = " The share is over " + percent + "% in " + Figures.count(heavy.fileCount(), "file") + ".";
        // A purge rewrites every file that has a vector, which is waste when most of them have lost few rows.
        if (2 * heavy.fileSize() < all.fileSize() && canMerge(table, heavy)) {
            return Rewrites.compact(
                            table, propose(table, (double) heavy.deletedSize(), where), (double) heavy.fileSize())
                    .option("spark.databricks.delta.optimize.maxDeletedRowsRatio", Double.toString(percent / 100.0));
        }
        return Rewrites.purge(propose(table, (double) all.deletedSize(), where), (double) all.fileSize());
    }

    /** OPTIMIZE skips a file that has no other in its partition to fill a new file of at most 1 GiB with. */
    private static boolean canMerge(AdvisedTable table, MaintenanceFacts.Deletions files) {
        return !(table.total(TableFields.PARTITION_COUNT) > 1)
                && files.fileCount() > 1
                && files.fileSize() / files.fileCount() <= Stakes.GIB / 2;
    }

    private static Proposal propose(AdvisedTable table, double gain, String where) {
        double share = deletedShare(table);
        String evidence = Figures.count(table.total(TableFields.DELETED_ROW_COUNT), "row") + ", " + Figures.share(share)
                + " of the table, are marked as deleted." + where;
        return new Proposal(Stakes.ofBytes(share > table.threshold(TABLE_SHARE) ? 10 * gain : gain), evidence)
                .gain(gain, Gauge.LIVE, true)
                .caution(
                        "Skip this if the table is merged into again soon. The rows are erased only after VACUUM and soft delete.");
    }

    private static double deletedShare(AdvisedTable table) {
        return table.measured().term(TableMeasureFields.DELETED_ROW_SHARE);
    }
}
