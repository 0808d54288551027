package io.pqax.advice.internal.rules.directlake;

import io.pqax.advice.Sku;
import io.pqax.advice.internal.rules.Cause;
import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Rewrites;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.CompactionEstimate;
import io.pqax.advice.internal.subject.Trend;
import org.jspecify.annotations.Nullable;

/** The limit on a table's files. */
public final class GuardrailFiles extends TableGuardrail {
    public GuardrailFiles() {
        super("file");
    }

    @Override
    double value(AdvisedTable table) {
        return table.files();
    }

    @Override
    long limit(Sku sku) {
        return sku.maxFiles();
    }

    @Override
    Trend.@Nullable Rise rise(Trend earlier) {
        return earlier.files();
    }

    @Override
    void addRemedy(AdvisedTable table, Proposal proposal, double needed) {
        CompactionEstimate compaction = CompactionEstimate.of(table);
        if (compaction.filesSaved() < needed) {
            proposal.cause(Cause.PARTITIONS)
                    .action(
                            "Compaction would not be enough. Use fewer partitions or a larger target file size, or move to a larger capacity.");
        } else {
            proposal.cause(Cause.SMALL_FILES).gain(compaction.filesSaved(), Gauge.FILES, true);
            Rewrites.compact(table, proposal, compaction.size());
        }
    }
}
