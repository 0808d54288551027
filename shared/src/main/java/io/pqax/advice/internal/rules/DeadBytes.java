package io.pqax.advice.internal.rules;

import io.pqax.advice.Severity;
import io.pqax.advice.internal.safety.Eligibility;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.Figures;

/** What the rules that free storage share: when it is worth doing, how urgent it is, and when deleting is unsafe. */
final class DeadBytes {
    private static final double LARGE = 100L << 30;

    private DeadBytes() {}

    static boolean isWorthDeleting(AdvisedTable subject, double size) {
        boolean isLargeShare = size >= subject.threshold(Threshold.RECLAIMABLE_SHARE_SIZE)
                && size >= subject.threshold(Threshold.RECLAIMABLE_SHARE) * subject.total(TableFields.FILE_SIZE);
        return size > 0 && (size >= subject.threshold(Threshold.RECLAIMABLE_SIZE) || isLargeShare);
    }

    /** High for 100 GiB, or for a gibibyte that outweighs the live data. */
    static Severity severity(AdvisedTable subject, double deadSize) {
        boolean outweighs = deadSize >= Math.max(1L << 30, subject.total(TableFields.FILE_SIZE));
        return deadSize >= LARGE || outweighs ? Severity.HIGH : Severity.MEDIUM;
    }

    /** @param sharesFolder whether another table lies in this one's folder, collected or not */
    static void withholdIfOthersDepend(AdvisedTable subject, FindingDraft draft, boolean sharesFolder) {
        double foreign = subject.total(TableFields.FOREIGN_FILE_COUNT);
        double cloned = subject.total(TableFields.CLONED_FILE_COUNT);
        draft.withholdIf(sharesFolder, "another table is stored in this one's folder, and would lose its files.")
                .withholdIf(
                        foreign > 0,
                        "it would also delete " + Figures.count(foreign, "file")
                                + " that this table does not seem to own.")
                .withholdIf(
                        cloned > 0,
                        "it would also delete " + Figures.count(cloned, "file") + " that a shallow clone still uses.")
                .withholdIf(
                        Eligibility.isOfUnknownKind(subject),
                        "the item may be a warehouse or a mirrored database. Collect it by its name and kind, such as Sales.Lakehouse.");
    }
}
