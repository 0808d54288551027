package io.pqax.advice.internal.rules.layout;

import io.pqax.advice.internal.rules.Cause;
import io.pqax.advice.internal.rules.Check;
import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Remedy;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.format.fields.DistributionFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.NanMath;
import java.util.List;

/** So many small partitions that no compaction can give files of a good size. */
public final class OverPartitioning implements Check {
    /** Microsoft advises at most 100 to 200 partitions for Direct Lake. */
    private static final Threshold COUNT = Threshold.number("partitionCount", 200);

    /** And at least this much in each. */
    private static final Threshold SIZE = Threshold.size("partitionSize", Stakes.GIB);

    @Override
    public List<Threshold> thresholds() {
        return List.of(COUNT, SIZE);
    }

    @Override
    public Outcome check(AdvisedTable table) {
        double count = table.total(TableFields.PARTITION_COUNT);
        double median = NanMath.member(table.facts(), TableFields.PARTITION_SIZES, DistributionFields.MEDIAN);
        if (!(count > table.threshold(COUNT))) {
            return Outcome.CLEAR;
        }
        if (!(median < table.threshold(SIZE))) {
            return Outcome.clearIfKnown(median);
        }
        double saved = count - Math.ceil(table.liveSize() / table.total(TableFields.TARGET_FILE_SIZE));
        String evidence = "The table has " + Figures.count(count, "partition") + " with a median size of "
                + Figures.size(median) + ", and needs a file for each.";
        return new Proposal(Stakes.ofRequests(saved), evidence)
                .cause(Cause.PARTITIONS)
                .gain(saved, Gauge.FILES, true)
                .rewrite(Remedy.REDESIGN, table.liveSize())
                .action(
                        "Review the design: copy the table with clustering or a coarser partition key, compact the copy, then switch its readers.")
                .caution(
                        "Keep partitions that isolate concurrent writers or confine rolling deletes, and those of a young table that will fill them.");
    }
}
