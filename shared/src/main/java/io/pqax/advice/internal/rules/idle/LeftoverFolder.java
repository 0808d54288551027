package io.pqax.advice.internal.rules.idle;

import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.subject.AdvisedFolder;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.Upkeep;

/** Data under a lakehouse's {@code Tables} that has no log, as a dropped table or a failed write leaves it. */
public final class LeftoverFolder extends IdleCheck {
    @Override
    public Outcome check(AdvisedTable table) {
        if (!isUnderTables(table, table.itemKind())) {
            return Outcome.NOT_CONCERNED;
        }
        if (TableFormat.PARQUET.isFormatOf(table.facts()) || table.measured().hasIssue(IssueCode.DELTA_LOG_MISSING)) {
            return isLarge(table, table.storedSize())
                    ? withDependants(table, propose(table))
                    : Outcome.clearIfKnown(table.storedSize());
        }
        return table.areFilesKnown() ? Outcome.CLEAR : Outcome.UNKNOWN;
    }

    @Override
    public Outcome check(AdvisedFolder folder) {
        AdvisedFolder parent = folder.parent();
        if (!isUnderTables(folder, folder.itemKind()) || (parent != null && isLeftover(parent))) {
            return Outcome.NOT_CONCERNED;
        }
        return isLeftover(folder) && isLarge(folder, folder.storedSize())
                ? propose(folder)
                : Outcome.clearIfKnown(folder.storedSize());
    }

    /** What the selection left out may be a table. */
    private static boolean isLeftover(AdvisedFolder folder) {
        return isUnderTables(folder, folder.itemKind()) && !folder.holdsTable() && !folder.isExcluded();
    }

    private static boolean isUnderTables(Subject subject, ItemKind kind) {
        return Upkeep.isUnderTables(kind, subject.name().location());
    }

    private static Proposal propose(Subject subject) {
        return whole(subject)
                .evidence("The folder stores " + Figures.size(subject.storedSize())
                        + " under Tables without a log, so it is no Delta table and nothing cleans it up.")
                .action(
                        "Ask its owner what it is. Delete it if a dropped table or a failed write left it, or else move it to Files.")
                .caution(
                        "A first write that is still under way looks the same, and so does a Spark table in another format.");
    }
}
