package io.pqax.advice.internal.rules.storage;

import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Remedy;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.subject.AdvisedModel;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.facts.DeltaRetention;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.List;

/** Dead files of a Delta table that are past its retention. */
public final class ReclaimableBytes extends DeadFiles {
    @Override
    public Outcome check(AdvisedTable table) {
        if (!table.isDelta()) {
            return Outcome.NOT_CONCERNED;
        }
        boolean isExact = table.hasOwnFields();
        double size = isExact ? table.total(TableFields.RECLAIMABLE_SIZE) : likelySize(table);
        if (!isWorthDeleting(table, size)) {
            // Files that a clone has come to need are neither reclaimable nor gone.
            boolean isHeldByClone = isWorthDeleting(table, Gauge.DEAD_FILES.read(table));
            return isHeldByClone ? Outcome.NOT_CONCERNED : Outcome.clearIfKnown(size);
        }
        Proposal proposal = new Proposal(Stakes.ofBytes(size), evidence(table, size))
                .remedy(Remedy.VACUUM)
                .gain(size, Gauge.DEAD_FILES, !isExact)
                .action(
                        isExact
                                ? "Check the list of the dry run, then vacuum."
                                : "See what the dry run lists, and collect the table with this program to get the VACUUM.");
        List<AdvisedModel> models = table.directLake().possibleReaders();
        if (!models.isEmpty()) {
            proposal.caution(
                    "First refresh these semantic models, so that none is framed on a version that is deleted: "
                            + proposal.mention(
                                    models.stream().map(Subject::name).toList()) + ".");
        }
        return proposal.caution(
                "Whatever still reads an older version fails, such as a Direct Lake model that was not refreshed, a lagging stream, or a shallow clone that was not collected.");
    }

    private static String evidence(AdvisedTable table, double size) {
        if (!table.hasOwnFields()) {
            return "Up to " + Figures.size(size)
                    + " of stored files look dead and past the retention. This footprint has no dates for them.";
        }
        double younger = table.total(TableFields.TIME_TRAVEL_SIZE);
        return Figures.size(size) + " in " + Figures.count(table.total(TableFields.RECLAIMABLE_FILE_COUNT), "dead file")
                + " is past the retention, beside " + Figures.size(table.liveSize()) + " live."
                + (younger > 0 ? " Another " + Figures.size(younger) + " is kept for time travel." : "");
    }

    /** From the format's own totals: the files that the log has forgotten, and its removed ones if all are old. */
    private static double likelySize(AdvisedTable table) {
        MeasuredTable measured = table.measured();
        double cutoff = NanMath.unbox(table.source().collectedAt())
                - NanMath.of(DeltaRetention.fileRetention(table.properties()));
        boolean areAllOld = NanMath.unbox(measured.row().get(TableFields.NON_LIVE_NEWEST_REMOVED_AT)) < cutoff;
        return measured.term(TableMeasureFields.UNREFERENCED)
                + (areAllOld ? NanMath.orElse(measured.term(TableMeasureFields.NON_LIVE), 0) : 0);
    }
}
