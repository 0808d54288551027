package io.pqax.advice.internal.rules;

import io.pqax.advice.Gain;
import io.pqax.advice.Rule;
import io.pqax.format.Unknown;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import io.pqax.table.internal.delta.DeltaTable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Dead files of a Delta table that are past its retention. */
public final class VacuumRule {
    private static final double WEEK = 7 * 86_400_000.0;

    private VacuumRule() {}

    public static void check(AdvisedTable subject, @Nullable Long now, boolean sharesFolder) {
        Map<String, String> properties = subject.facts().getOr(TableFields.PROPERTIES, Map.of());
        double retention = -NanMath.unbox(Unknown.box(DeltaTable.fileCutoff(properties, 0)));
        boolean isExact = subject.hasOwnFields();
        double size = isExact
                ? subject.total(TableFields.RECLAIMABLE_SIZE)
                : likelySize(subject, NanMath.unbox(now) - retention);
        if (!subject.checks(Rule.RECLAIMABLE_BYTES, size) || !DeadBytes.isWorthDeleting(subject, size)) {
            return;
        }
        String table = Sql.deltaTable(subject.table());
        FindingDraft draft = subject.report(
                        Rule.RECLAIMABLE_BYTES, DeadBytes.severity(subject, size), evidence(subject, size))
                .gain(size, Gain.Unit.BYTES, !isExact)
                .sql("VACUUM " + table + " DRY RUN")
                .withholdIf(
                        !(retention >= WEEK),
                        "the table's retention is under 7 days or cannot be read, so running writers and readers may need these files.");
        DeadBytes.withholdIfOthersDepend(subject, draft, sharesFolder);
        if (isExact) {
            draft.action("Check the list of the dry run, then vacuum.").sql("VACUUM " + table);
        } else {
            draft.action(
                    "See what the dry run lists. Vacuum only if the table is no shortcut and no clone uses its files.");
        }
        draft.caution(
                        "Whatever still reads an older version fails: a Direct Lake model not reframed since, a lagging stream, a shallow clone outside this collection.")
                .caution("The bill drops once soft delete has expired. Cool and cold tiers charge for early deletion.");
    }

    private static String evidence(AdvisedTable subject, double size) {
        if (!subject.hasOwnFields()) {
            return "Up to " + Figures.size(size)
                    + " of stored files look dead and past the retention. This footprint has no dates for them.";
        }
        double younger = subject.total(TableFields.TIME_TRAVEL_SIZE);
        return Figures.size(size) + " in "
                + Figures.count(subject.total(TableFields.RECLAIMABLE_FILE_COUNT), "dead file")
                + " is past the retention, beside " + Figures.size(subject.total(TableFields.FILE_SIZE)) + " live."
                + (younger > 0 ? " Another " + Figures.size(younger) + " is kept for time travel." : "");
    }

    /** From the format's own totals: the files that the log has forgotten, and its removed ones if all are old. */
    private static double likelySize(AdvisedTable subject, double cutoff) {
        MeasuredTable table = subject.table();
        boolean areAllOld = NanMath.unbox(table.row().get(TableFields.NON_LIVE_NEWEST_REMOVED_AT)) < cutoff;
        return table.term(TableMeasureFields.UNREFERENCED)
                + (areAllOld ? NanMath.orElse(table.term(TableMeasureFields.NON_LIVE), 0) : 0);
    }
}
