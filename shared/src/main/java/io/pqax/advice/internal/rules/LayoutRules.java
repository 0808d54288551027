package io.pqax.advice.internal.rules;

import io.pqax.advice.Gain;
import io.pqax.advice.Rule;
import io.pqax.advice.Severity;
import io.pqax.advice.Sku;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.format.fields.DistributionFields;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.facts.MaintenanceFacts;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;

/** How a table's rows are spread over files and partitions. */
public final class LayoutRules {
    private LayoutRules() {}

    public static void check(AdvisedTable subject) {
        overPartitioning(subject);
        if (!subject.isIceberg()) {
            smallFiles(subject);
        }
        if (subject.isDelta()) {
            deletionVectors(subject);
        }
    }

    private static void smallFiles(AdvisedTable subject) {
        CompactionEstimate compaction = CompactionEstimate.of(subject);
        double smallBelow = subject.total(TableFields.TARGET_FILE_SIZE) / 2;
        boolean isWorthIt = compaction.peakCount() >= subject.threshold(Threshold.SMALL_FILE_COUNT)
                || compaction.peakSize() >= subject.threshold(Threshold.SMALL_FILE_FACTOR) * smallBelow;
        if (!subject.checks(Rule.SMALL_FILES, compaction.fileCount()) || !isWorthIt || compaction.filesSaved() <= 0) {
            return;
        }
        String evidence = Figures.count(compaction.fileCount()) + " of "
                + Figures.count(subject.total(TableFields.FILE_COUNT), "file") + " are under "
                + Figures.size(smallBelow) + " and could merge"
                + (subject.total(TableFields.PARTITION_COUNT) > 1
                        ? ", " + Figures.count(compaction.peakCount()) + " of them in one partition."
                        : ".");
        FindingDraft draft = subject.report(Rule.SMALL_FILES, severity(compaction), evidence)
                .gain(compaction.filesSaved(), Gain.Unit.FILES, true);
        Remedies.compact(subject, draft, compaction.size())
                .cautionIf(
                        subject.isDelta(),
                        "If they come back, set delta.autoOptimize.autoCompact and delta.autoOptimize.optimizeWrite. If the table is overwritten daily, fix its writer instead.");
    }

    static Severity severity(CompactionEstimate compaction) {
        return compaction.filesSaved() >= 1000
                ? Severity.HIGH
                : compaction.filesSaved() >= 40 ? Severity.MEDIUM : Severity.LOW;
    }

    private static void deletionVectors(AdvisedTable subject) {
        double share = subject.table().term(TableMeasureFields.DELETED_ROW_SHARE);
        double threshold = subject.threshold(Threshold.DELETED_FILE_SHARE);
        int percent = (int) Math.round(100 * threshold);
        MaintenanceFacts.Deletions heavy = MaintenanceFacts.Deletions.over(percent, subject.facts());
        MaintenanceFacts.Deletions all = MaintenanceFacts.Deletions.over(0, subject.facts());
        double deletedRows = subject.total(TableFields.DELETED_ROW_COUNT);
        if (!subject.checks(Rule.DELETION_VECTORS, heavy != null || deletedRows == 0 ? 0 : share)) {
            return;
        }
        Severity severity = share > subject.threshold(Threshold.DELETED_TABLE_SHARE) ? Severity.HIGH : Severity.MEDIUM;
        String evidence = Figures.count(deletedRows, "row") + ", " + Figures.share(share)
                + " of the table, are marked as deleted.";
        if (heavy == null || all == null) {
            if (share > threshold) {
                FindingDraft draft = subject.report(Rule.DELETION_VECTORS, severity, evidence)
                        .gain(subject.table().term(TableMeasureFields.DELETED), Gain.Unit.BYTES, true);
                Remedies.purge(subject, draft, subject.total(TableFields.FILE_SIZE));
            }
        } else if (heavy.fileCount() > 0) {
            FindingDraft draft = subject.report(
                    Rule.DELETION_VECTORS,
                    severity,
                    evidence + " The share is over " + percent + "% in " + Figures.count(heavy.fileCount(), "file")
                            + ".");
            // A purge rewrites every file that has a vector, which is waste when most of them have lost few rows.
            if (2 * heavy.fileSize() >= all.fileSize()) {
                Remedies.purge(subject, draft.gain((double) all.deletedSize(), Gain.Unit.BYTES, true), (double)
                        all.fileSize());
            } else {
                Remedies.compact(subject, draft.gain((double) heavy.deletedSize(), Gain.Unit.BYTES, true), (double)
                                heavy.fileSize())
                        .caution(
                                "OPTIMIZE may skip a file with nothing to merge with. A purge would not, but it rewrites "
                                        + Figures.size(all.fileSize()) + ".");
            }
            draft.caution(
                    "Skip this if the table is merged into again soon. The rows are erased only after VACUUM and soft delete.");
        }
    }

    private static void overPartitioning(AdvisedTable subject) {
        double count = subject.total(TableFields.PARTITION_COUNT);
        double median = NanMath.member(subject.facts(), TableFields.PARTITION_SIZES, DistributionFields.MEDIAN);
        if (count > subject.threshold(Threshold.PARTITION_COUNT)
                && subject.checks(Rule.OVER_PARTITIONING, median)
                && median < subject.threshold(Threshold.PARTITION_SIZE)) {
            Sku sku = subject.settings().sku();
            boolean breaksGuardrail = sku != null && subject.mayServeDirectLake() && count > (double) sku.maxFiles();
            double size = subject.total(TableFields.FILE_SIZE);
            subject.report(
                            Rule.OVER_PARTITIONING,
                            breaksGuardrail ? Severity.CRITICAL : Severity.MEDIUM,
                            "The table has " + Figures.count(count, "partition") + " with a median size of "
                                    + Figures.size(median) + ", and needs a file for each."
                                    + (breaksGuardrail ? " That alone breaks the Direct Lake guardrail." : ""))
                    .gain(count - Math.ceil(size / subject.total(TableFields.TARGET_FILE_SIZE)), Gain.Unit.FILES, true)
                    .rewrites(FindingDraft.Rewrite.REDESIGN, size)
                    .action(
                            "Review the design: copy the table with clustering or a coarser partition key, compact the copy, then switch its readers.")
                    .caution(
                            "Keep partitions that isolate concurrent writers or confine rolling deletes, and those of a young table that will fill them.");
        }
    }
}
