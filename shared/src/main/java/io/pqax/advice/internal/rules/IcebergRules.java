package io.pqax.advice.internal.rules;

import io.pqax.advice.Gain;
import io.pqax.advice.Rule;
import io.pqax.advice.Severity;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.facts.MaintenanceFacts;
import io.pqax.measure.internal.Figures;
import java.util.Objects;

/** Snapshots, orphan files and compaction of an Iceberg table. */
public final class IcebergRules {
    private IcebergRules() {}

    public static void check(AdvisedTable subject, boolean sharesFolder) {
        rewrite(subject);
        // Its files may belong to another table too, so nothing may be deleted.
        if (subject.hasProperty("gc.enabled", "false")) {
            return;
        }
        double expired = subject.total(TableFields.EXPIRED_SNAPSHOT_SIZE);
        if (subject.checks(Rule.ICEBERG_EXPIRED_SNAPSHOTS, expired) && DeadBytes.isWorthDeleting(subject, expired)) {
            FindingDraft draft = subject.report(
                            Rule.ICEBERG_EXPIRED_SNAPSHOTS,
                            DeadBytes.severity(subject, expired),
                            Figures.size(expired) + " is kept only by "
                                    + Figures.count(subject.total(TableFields.EXPIRED_SNAPSHOT_COUNT), "snapshot")
                                    + " past the table's maximum age.")
                    .gain(expired, Gain.Unit.BYTES, true)
                    .action("Expire the old snapshots. Time travel to them ends.");
            withholdIfUnsafe(subject, Remedies.callIceberg(subject, draft, "expire_snapshots", ""), sharesFolder);
        }
        double orphans = subject.total(TableFields.RECLAIMABLE_SIZE);
        if (subject.checks(Rule.ICEBERG_ORPHAN_FILES, orphans) && DeadBytes.isWorthDeleting(subject, orphans)) {
            FindingDraft draft = subject.report(
                            Rule.ICEBERG_ORPHAN_FILES,
                            DeadBytes.severity(subject, orphans),
                            "No metadata reaches " + Figures.size(orphans) + " in "
                                    + Figures.count(subject.total(TableFields.RECLAIMABLE_FILE_COUNT), "file")
                                    + " older than 3 days.")
                    .gain(orphans, Gain.Unit.BYTES, false)
                    .action("Check the list of the dry run, then remove the orphan files.");
            Remedies.callIceberg(subject, draft, "remove_orphan_files", ", dry_run => true")
                    .sql(Sql.icebergCall(
                            subject.settings().icebergCatalog(), "remove_orphan_files", subject.table(), ""))
                    .caution("Stop if the dry run lists live files, as it can when paths differ only by host.");
            withholdIfUnsafe(subject, draft, sharesFolder);
        }
    }

    private static void withholdIfUnsafe(AdvisedTable subject, FindingDraft draft, boolean sharesFolder) {
        draft.withholdIf(
                subject.facts().getOr(TableFields.IS_METADATA_GUESSED, false),
                "the current metadata file was picked by its name, and only the catalog can confirm it.");
        DeadBytes.withholdIfOthersDepend(subject, draft, sharesFolder);
    }

    private static void rewrite(AdvisedTable subject) {
        CompactionEstimate compaction = CompactionEstimate.of(subject);
        if (!subject.checks(Rule.ICEBERG_REWRITE, compaction.fileCount())) {
            return;
        }
        int percent = (int) Math.max(1, Math.round(100 * subject.threshold(Threshold.ICEBERG_DELETED_SHARE)));
        // The facts round shares up, so this takes in a file from just under the threshold.
        MaintenanceFacts.Deletions heavy = Objects.requireNonNullElse(
                MaintenanceFacts.Deletions.over(percent - 1, subject.facts()), MaintenanceFacts.Deletions.NONE);
        if (compaction.peakCount() >= subject.threshold(Threshold.ICEBERG_SMALL_FILE_COUNT)
                && compaction.filesSaved() > 0) {
            String evidence =
                    Figures.count(compaction.fileCount(), "file") + " are under three quarters of the target of "
                            + Figures.size(subject.total(TableFields.TARGET_FILE_SIZE)) + ", "
                            + Figures.count(compaction.peakCount()) + " of them in one partition.";
            FindingDraft draft = subject.report(Rule.ICEBERG_REWRITE, LayoutRules.severity(compaction), evidence);
            Remedies.compact(subject, draft.gain(compaction.filesSaved(), Gain.Unit.FILES, true), compaction.size());
        } else if (heavy.fileCount() > 0) {
            FindingDraft draft = subject.report(
                    Rule.ICEBERG_REWRITE,
                    Severity.MEDIUM,
                    percent + "% or more of the rows are deleted in " + Figures.count(heavy.fileCount(), "file") + ".");
            Remedies.compact(subject, draft.gain((double) heavy.deletedSize(), Gain.Unit.BYTES, true), (double)
                    heavy.fileSize());
        }
    }
}
