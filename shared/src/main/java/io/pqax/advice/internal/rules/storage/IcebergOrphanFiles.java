package io.pqax.advice.internal.rules.storage;

import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Remedy;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.Figures;

/** Files in an Iceberg table's folder that no metadata reaches. */
public final class IcebergOrphanFiles extends DeadFiles {
    @Override
    public Outcome check(AdvisedTable table) {
        if (!isIcebergWithCleanUp(table)) {
            return Outcome.NOT_CONCERNED;
        }
        double size = table.total(TableFields.RECLAIMABLE_SIZE);
        if (!isWorthDeleting(table, size)) {
            return Outcome.clearIfKnown(size);
        }
        String evidence = "No metadata reaches " + Figures.size(size) + " in "
                + Figures.count(table.total(TableFields.RECLAIMABLE_FILE_COUNT), "file") + " older than 3 days.";
        return new Proposal(Stakes.ofBytes(size), evidence)
                .remedy(Remedy.REMOVE_ORPHANS)
                .gain(size, Gauge.DEAD_FILES, false)
                .action("Check the list of the dry run, then remove the orphan files.")
                .caution("Old metadata files that the table no longer refers to are removed too.");
    }
}
