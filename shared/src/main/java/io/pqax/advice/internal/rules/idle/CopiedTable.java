package io.pqax.advice.internal.rules.idle;

import io.pqax.advice.SourceLinks;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.measure.internal.Figures;
import java.util.List;

/** A table whose folder was copied, so that one table id is in two places. The original gets no finding. */
public final class CopiedTable extends IdleCheck {
    @Override
    public Outcome check(AdvisedTable table) {
        if (!table.hasLog()) {
            return Outcome.NOT_CONCERNED;
        }
        if (!isLarge(table, table.storedSize())) {
            return Outcome.clearIfKnown(table.storedSize());
        }
        SourceLinks.LinkedTable original = table.source().links().originalOf(table);
        if (original == null) {
            return table.source().lacksTableIds() ? Outcome.UNKNOWN : Outcome.CLEAR;
        }
        Proposal proposal = withDependants(table, whole(table));
        return proposal.evidence(
                        "The table stores " + Figures.size(table.storedSize()) + " and has the same table id as "
                                + proposal.mention(List.of(table.source().nameOf(original)))
                                + ", so one was copied from the other.")
                .action(
                        "Ask its owner which of the two is needed. A shortcut can stand in for a copy, and stores nothing.")
                .caution(
                        "The one that was written last is taken for the original. The two may differ by now, and reads are not seen.");
    }
}
