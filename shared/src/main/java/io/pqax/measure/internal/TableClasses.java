package io.pqax.measure.internal;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Prices;
import io.pqax.measure.Reclaimability;
import io.pqax.measure.TierShares;
import io.pqax.measure.UsageTotal;

/** Splits the bytes of one table into classes. */
final class TableClasses {
    private TableClasses() {}

    /** @param hasLedger the footprint records the stored size of every table whose folder could be listed */
    static UsageTotal of(MeasuredTable table, boolean hasLedger, Prices prices) {
        Row row = table.row();
        // A shortcut's bytes are stored, and billed, where it leads.
        if (row.getOr(TableFields.IS_SHORTCUT, false)) {
            return UsageTotal.NONE;
        }
        boolean isListed = row.get(TableFields.STORED_SIZE) != null;
        long live = isListed
                ? size(row, TableFields.STORED_LIVE_SIZE)
                : firstKnown(row, TableFields.STORED_LIVE_SIZE, TableFields.FILE_SIZE);
        long log = isListed
                ? size(row, TableFields.LOG_SIZE)
                : firstKnown(row, TableFields.LOG_SIZE, TableFields.METADATA_SIZE);
        boolean hasDeadClasses = isListed || row.get(TableFields.RECLAIMABLE_SIZE) != null;
        long unclassified =
                size(row, hasDeadClasses ? TableFields.UNEXPLAINED_SIZE : TableFields.UNREFERENCED_FILE_SIZE);
        long timeTravel = hasDeadClasses ? size(row, TableFields.TIME_TRAVEL_SIZE) : 0;
        long pastRetention = size(row, TableFields.RECLAIMABLE_SIZE) + size(row, TableFields.CLONED_SIZE);
        long other = size(row, TableFields.OTHER_SIZE);

        Reclaimability reclaimability = Reclaimability.of(table);
        long reclaimable = reclaimability == Reclaimability.KNOWN ? size(row, TableFields.RECLAIMABLE_SIZE) : 0;
        long stored = live + timeTravel + pastRetention + log + other + unclassified;
        Long softDeleted = row.get(TableFields.SOFT_DELETED_SIZE);
        return new UsageTotal(
                live,
                timeTravel,
                reclaimable,
                pastRetention - reclaimable,
                log,
                other,
                unclassified,
                softDeleted,
                prices.monthlyCost((double) stored + size(row, TableFields.SOFT_DELETED_SIZE), TierShares.of(row)),
                !isListed && (hasLedger || !table.isRead()),
                reclaimability == Reclaimability.KNOWN ? 1 : 0,
                reclaimability == Reclaimability.UNKNOWN ? 1 : 0);
    }

    /** Without a listing, and in the footprints of other collectors, the table's metadata stands in for it. */
    private static long firstKnown(Row row, Field<Long> listed, Field<Long> stated) {
        return size(row, row.get(listed) != null ? listed : stated);
    }

    private static long size(Row row, Field<Long> field) {
        return Math.max(0, row.getLong(field));
    }
}
