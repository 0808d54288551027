package io.pqax.advice.internal.rules.directlake;

import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.DirectLakeUse;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.format.fields.ColumnFields;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Columns of a table that its models leave out. Other readers cannot be seen, so this never has SQL. */
public final class UnusedColumns extends DirectLakeCheck {
    /** Dropping a column takes a search for its other readers, which fewer bytes do not repay. */
    private static final Threshold SIZE = Threshold.size("unusedColumnSize", Stakes.GIB);

    private static final int MOST_NAMED = 10;

    @Override
    public List<Threshold> thresholds() {
        return List.of(SIZE);
    }

    @Override
    public boolean concerns(AdvisedTable table) {
        return table.isStoredHere() && super.concerns(table);
    }

    @Override
    boolean applies(DirectLakeUse use) {
        return !use.readers().isEmpty();
    }

    @Override
    Outcome checkInUse(AdvisedTable table) {
        DirectLakeUse use = table.directLake();
        if (!use.areColumnsKnown()) {
            return Outcome.UNKNOWN;
        }
        List<MeasuredColumn> unused = table.measured().columns().stream()
                .filter(column -> !use.reads(column) && sizeOf(column) > 0)
                .sorted(Comparator.comparingDouble(UnusedColumns::sizeOf).reversed())
                .toList();
        double size = unused.stream().mapToDouble(UnusedColumns::sizeOf).sum() * table.footerScale();
        if (!(size > 0 && size >= table.threshold(SIZE))) {
            return Outcome.clearIfKnown(size);
        }
        String names =
                unused.stream().limit(MOST_NAMED).map(MeasuredColumn::name).collect(Collectors.joining(", "))
                        + (unused.size() > MOST_NAMED ? " and " + (unused.size() - MOST_NAMED) + " more" : "");
        Proposal proposal = new Proposal(Stakes.ofBytes(size));
        return proposal.evidence(Figures.size(size) + ", " + Figures.share(size / table.liveSize())
                        + " of the table's files, is in columns that no known model reads: " + names
                        + ". The models seen are "
                        + proposal.mention(
                                use.readers().stream().map(Subject::name).toList()) + "." + table.sampleNote())
                .gain(size, Gauge.LIVE, true)
                .action(
                        "Ask whether anything else reads these columns. If nothing does, stop writing them and drop them.")
                .caution("Notebooks, SQL queries and models that pqax was not shown may read them.");
    }

    private static double sizeOf(MeasuredColumn column) {
        return NanMath.of(column.row(), ColumnFields.COMPRESSED_SIZE);
    }
}
