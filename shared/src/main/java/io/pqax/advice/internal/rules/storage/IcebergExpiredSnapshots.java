package io.pqax.advice.internal.rules.storage;

import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.rules.Proposal;
import io.pqax.advice.internal.rules.Remedy;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.Figures;

/** Files that only an Iceberg table's snapshots past their maximum age keep. */
public final class IcebergExpiredSnapshots extends DeadFiles {
    @Override
    public Outcome check(AdvisedTable table) {
        if (!isIcebergWithCleanUp(table)) {
            return Outcome.NOT_CONCERNED;
        }
        double size = table.total(TableFields.EXPIRED_SNAPSHOT_SIZE);
        if (!isWorthDeleting(table, size)) {
            return Outcome.clearIfKnown(size);
        }
        String evidence = Figures.size(size) + " is kept only by "
                + Figures.count(table.total(TableFields.EXPIRED_SNAPSHOT_COUNT), "snapshot")
                + " past the table's maximum age.";
        return new Proposal(Stakes.ofBytes(size), evidence)
                .remedy(Remedy.EXPIRE_SNAPSHOTS)
                .gain(size, Gauge.EXPIRED_SNAPSHOTS, true)
                .action("Expire the old snapshots. Time travel to them ends.");
    }
}
