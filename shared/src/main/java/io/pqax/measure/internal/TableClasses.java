package io.pqax.measure.internal;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Prices;
import io.pqax.measure.Reclaimability;
import io.pqax.measure.TierShares;
import io.pqax.measure.UsageTotal;

/** Splits the bytes of one table into classes. */
public final class TableClasses {
    private TableClasses() {}

    public static UsageTotal of(MeasuredTable table, Prices prices) {
        if (table.isCountedElsewhere()) {
            return UsageTotal.NONE;
        }
        Row row = table.row();
        Reclaimability reclaimability = Reclaimability.of(table);
        long live = row.getOr(TableFields.STORED_LIVE_SIZE, row.getOr(TableFields.FILE_SIZE, 0L));
        long log = row.getOr(TableFields.LOG_SIZE, row.getOr(TableFields.METADATA_SIZE, 0L));
        long timeTravel = row.getOr(TableFields.TIME_TRAVEL_SIZE, 0L);
        long dead = row.getOr(TableFields.RECLAIMABLE_SIZE, 0L);
        long cloned = row.getOr(TableFields.CLONED_SIZE, 0L);
        boolean isKnown = reclaimability == Reclaimability.KNOWN;
        return new UsageTotal(
                live,
                timeTravel,
                isKnown ? dead : 0,
                cloned + (isKnown ? 0 : dead),
                log,
                0,
                0,
                null,
                prices.monthlyCost((double) (live + log + timeTravel + dead + cloned), TierShares.of(row)),
                !table.isRead(),
                isKnown ? 1 : 0,
                reclaimability == Reclaimability.UNKNOWN ? 1 : 0);
    }
}
