package io.pqax.advice.internal.rules;

import io.pqax.advice.Gain;
import io.pqax.advice.Rule;
import io.pqax.advice.Severity;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.format.fields.DeltaFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;

/** The length and size of a Delta table's log. */
public final class LogRules {
    private static final String INTERVAL = "delta.checkpointInterval";
    private static final int DEFAULT_INTERVAL = 10;

    private LogRules() {}

    public static void check(AdvisedTable subject) {
        double afterCheckpoint =
                NanMath.member(subject.facts(), TableFields.DELTA, DeltaFields.COMMITS_AFTER_CHECKPOINT);
        boolean hasCheckpoint =
                NanMath.isPresent(NanMath.member(subject.facts(), TableFields.DELTA, DeltaFields.CHECKPOINT_VERSION));
        double commits = NanMath.orElse(
                afterCheckpoint, hasCheckpoint ? NanMath.ABSENT : subject.total(TableFields.COMMIT_COUNT));
        String interval = subject.property(INTERVAL);
        double limit = Math.max(
                subject.threshold(Threshold.CHECKPOINT_COMMITS),
                2.0 * (interval.matches("\\d{1,9}") ? Integer.parseInt(interval) : DEFAULT_INTERVAL));
        if (subject.checks(Rule.MISSING_CHECKPOINT, commits) && commits > limit) {
            String evidence = NanMath.isPresent(afterCheckpoint)
                    ? "Every reader replays the " + Figures.count(commits, "commit") + " since the last checkpoint."
                    : "The table has no checkpoint, so every reader replays all " + Figures.count(commits, "commit")
                            + ".";
            subject.report(Rule.MISSING_CHECKPOINT, commits > 10 * limit ? Severity.HIGH : Severity.MEDIUM, evidence)
                    .gain(commits - 1, Gain.Unit.LOG_READS, true)
                    .action("Write a checkpoint, then have the table's writer do so regularly, or batch its writes.")
                    .sql(checkpoint(subject))
                    .caution("The statements change the table's metadata, which fails a write that is under way.");
        }
        expiredLog(subject);
    }

    private static void expiredLog(AdvisedTable subject) {
        double size = NanMath.orElse(subject.total(TableFields.LOG_SIZE), subject.total(TableFields.METADATA_SIZE));
        double expired =
                size <= subject.threshold(Threshold.LOG_SIZE) ? 0 : subject.total(TableFields.EXPIRED_LOG_SIZE);
        if (subject.checks(Rule.EXPIRED_LOG, expired) && expired > 0) {
            FindingDraft draft = subject.report(
                            Rule.EXPIRED_LOG,
                            Severity.LOW,
                            Figures.size(expired) + " of the log's " + Figures.size(size)
                                    + " is past the log retention and older than a checkpoint.")
                    .gain(expired, Gain.Unit.BYTES, true)
                    .action("Write a checkpoint, after which Spark cleans the log up. Never delete log files by hand.")
                    .withholdIf(
                            subject.hasProperty("delta.enableExpiredLogCleanup", "false"),
                            "delta.enableExpiredLogCleanup is false, so the history may be kept on purpose.");
            boolean isGivenAlready =
                    subject.drafts().stream().anyMatch(other -> other.rule() == Rule.MISSING_CHECKPOINT);
            draft.sql(checkpoint(subject))
                    .withholdIf(isGivenAlready, "that of " + Rule.MISSING_CHECKPOINT.id() + " does this too.");
        }
    }

    /** Spark SQL has no statement for a checkpoint, but writes one after any commit while the interval is 1. */
    private static String[] checkpoint(AdvisedTable subject) {
        String table = Sql.deltaTable(subject.table());
        String interval = subject.property(INTERVAL);
        String restore = interval.isEmpty()
                ? "ALTER TABLE " + table + " UNSET TBLPROPERTIES (" + Sql.literal(INTERVAL) + ")"
                : Sql.setProperty(table, INTERVAL, interval);
        return new String[] {Sql.setProperty(table, INTERVAL, "1"), restore};
    }
}
