package io.pqax.advice.internal.rules.directlake;

import io.pqax.advice.internal.rules.Check;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.DirectLakeUse;

/** A rule for the tables that models read. Those can be a warehouse's or shortcuts too, which then get no SQL. */
abstract class DirectLakeCheck implements Check {
    /** Whether enough is known of the table's use for this rule to apply. */
    abstract boolean applies(DirectLakeUse use);

    abstract Outcome checkInUse(AdvisedTable table);

    @Override
    public boolean concerns(AdvisedTable table) {
        return table.hasLog()
                && (Check.super.concerns(table) || table.directLake().isPossible());
    }

    @Override
    public Outcome check(AdvisedTable table) {
        DirectLakeUse use = table.directLake();
        if (applies(use)) {
            Outcome outcome = checkInUse(table);
            return outcome instanceof Proposal proposal ? proposal.fromModels() : outcome;
        }
        if (table.source().hasAllModels() && !use.isPossible()) {
            return Outcome.CLEAR;
        }
        return table.source().lacksContext() ? Outcome.UNKNOWN : Outcome.NOT_CONCERNED;
    }
}
