package io.pqax.advice.internal.rules.directlake;

import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Remedy;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.DirectLakeUse;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import io.pqax.measure.internal.Upkeep;
import java.util.List;

/** A Delta table that serves Direct Lake without V-Order. */
public final class VOrder extends DirectLakeCheck {
    /** Leaves room for the newest files, which the next compaction orders. */
    private static final Threshold SHARE = Threshold.share("vOrderShare", 0.9);

    @Override
    public List<Threshold> thresholds() {
        return List.of(SHARE);
    }

    /** Other items write V-Order by themselves, or cannot be made to. */
    @Override
    public boolean concerns(AdvisedTable table) {
        return table.isDelta() && table.upkeep().kind() != Upkeep.Kind.MANAGED;
    }

    @Override
    boolean applies(DirectLakeUse use) {
        return use.isCertain();
    }

    @Override
    Outcome checkInUse(AdvisedTable table) {
        double share = table.liveSize() == 0 ? 1 : table.vOrderedShare();
        if (!(share < table.threshold(SHARE))) {
            return Outcome.clearIfKnown(share);
        }
        double unordered = table.liveSize() * (1 - share);
        String evidence = "The table serves Direct Lake, and " + Figures.share(share) + " of its bytes are V-Ordered."
                + (NanMath.isPresent(table.total(TableFields.V_ORDERED_SIZE)) ? "" : table.sampleNote());
        return new Proposal(Stakes.ofBytes(unordered), evidence)
                .rewrite(Remedy.V_ORDER, unordered)
                .action(
                        "Turn V-Order on and compact the table, in Fabric's Spark. Microsoft reports cold Direct Lake queries that are 40 to 60% faster.")
                .caution("OPTIMIZE covers only the files that it compacts, so large ones may need a full rewrite.")
                .caution("Writes get 15 to 33% slower, and a writer outside Fabric ignores the property.");
    }
}
