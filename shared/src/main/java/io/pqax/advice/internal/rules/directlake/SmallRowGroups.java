package io.pqax.advice.internal.rules.directlake;

import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.DirectLakeUse;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.List;

/** Row groups that are much smaller than Direct Lake reads best. */
public final class SmallRowGroups extends DirectLakeCheck {
    /** Microsoft advises 1 to 16 million rows in a group. */
    private static final Threshold ROWS = Threshold.number("rowGroupRows", 1_000_000);

    /** A few small groups cost nothing that anyone notices. */
    private static final Threshold COUNT = Threshold.number("rowGroupCount", 16);

    @Override
    public List<Threshold> thresholds() {
        return List.of(ROWS, COUNT);
    }

    @Override
    boolean applies(DirectLakeUse use) {
        return use.isCertain() || use.sku() != null;
    }

    @Override
    Outcome checkInUse(AdvisedTable table) {
        double groups = table.rowGroups();
        double mean = NanMath.orElse(
                table.measured().term(TableMeasureFields.AVERAGE_ROW_GROUP_ROWS),
                NanMath.ratio(table.liveRows(), groups));
        double spare = FewerRowGroups.spare(table);
        // Small partitions and very wide rows keep groups small whatever is done, so a rewrite must halve their number.
        boolean fires = table.liveRows() > table.threshold(ROWS)
                && groups > table.threshold(COUNT)
                && mean < table.threshold(ROWS)
                && 2 * spare >= groups;
        if (!fires) {
            return Outcome.clearIfKnown(groups, table.liveRows());
        }
        String evidence = "The table's " + Figures.count(groups, "row group") + " hold " + Figures.count(mean, "row")
                + " on average. Direct Lake reads 1 to 16 million best." + table.sampleNote();
        return FewerRowGroups.propose(table, new Proposal(Stakes.ofRequests(spare), evidence), groups / 2);
    }
}
