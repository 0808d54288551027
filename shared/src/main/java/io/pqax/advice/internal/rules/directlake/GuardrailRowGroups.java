package io.pqax.advice.internal.rules.directlake;

import io.pqax.advice.Sku;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Trend;
import org.jspecify.annotations.Nullable;

/** The limit on a table's row groups. */
public final class GuardrailRowGroups extends TableGuardrail {
    public GuardrailRowGroups() {
        super("row group");
    }

    @Override
    double value(AdvisedTable table) {
        return table.rowGroups();
    }

    @Override
    long limit(Sku sku) {
        return sku.maxFiles();
    }

    @Override
    Trend.@Nullable Rise rise(Trend earlier) {
        return earlier.rowGroups();
    }

    @Override
    String note(AdvisedTable table) {
        return table.sampleNote();
    }

    @Override
    void addRemedy(AdvisedTable table, Proposal proposal, double needed) {
        FewerRowGroups.propose(table, proposal, needed);
    }
}
