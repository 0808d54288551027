package io.pqax.advice.internal.rules.directlake;

import io.pqax.advice.Sku;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Trend;
import org.jspecify.annotations.Nullable;

/** The limit on a table's rows. */
public final class GuardrailRows extends TableGuardrail {
    public GuardrailRows() {
        super("row");
    }

    @Override
    double value(AdvisedTable table) {
        return table.liveRows();
    }

    @Override
    long limit(Sku sku) {
        return sku.maxRows();
    }

    @Override
    Trend.@Nullable Rise rise(Trend earlier) {
        return earlier.rows();
    }

    @Override
    void addRemedy(AdvisedTable table, Proposal proposal, double needed) {
        proposal.action(
                "Archive or aggregate rows, split the table, or move to a larger capacity. Compaction does not help.");
    }
}
