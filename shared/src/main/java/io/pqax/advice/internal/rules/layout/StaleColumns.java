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
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.List;

/** Columns that a Delta table has dropped, and that its files still hold. */
public final class StaleColumns implements Check {
    /** A purge rewrites whole files, so it must free both a real amount and a real share of them. */
    private static final Threshold SIZE = Threshold.size("staleSize", 100 * Stakes.MIB);

    private static final Threshold SHARE = Threshold.share("staleShare", 0.05);

    @Override
    public List<Threshold> thresholds() {
        return List.of(SIZE, SHARE);
    }

    @Override
    public Outcome check(AdvisedTable table) {
        if (!table.isDelta()) {
            return Outcome.NOT_CONCERNED;
        }
        // Other collectors count the hidden columns of row tracking as stale.
        if (!table.hasOwnFields() && table.hasProperty("delta.enableRowTracking", "true")) {
            return Outcome.UNKNOWN;
        }
        double live = table.liveSize();
        double stale = live == 0 ? 0 : table.total(TableFields.STALE_COLUMN_SIZE) * table.footerScale();
        if (!(stale > 0 && stale >= table.threshold(SIZE) && stale >= table.threshold(SHARE) * live)) {
            return Outcome.clearIfKnown(stale);
        }
        String evidence = Figures.size(stale) + ", " + Figures.share(stale / live)
                + " of the table's files, belongs to columns that it no longer has." + table.sampleNote();
        double rewritten = NanMath.orElse(table.total(TableFields.STALE_FILE_SIZE) * table.footerScale(), live);
        return Rewrites.purge(
                new Proposal(Stakes.ofBytes(stale), evidence).gain(stale, Gauge.LIVE, true), Math.min(live, rewritten));
    }
}
