package io.pqax.advice.internal.rules.idle;

import io.pqax.advice.internal.rules.Outcome;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Days;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.Upkeep;
import java.util.List;

/** A table to which nothing but maintenance has happened for a long time. */
public final class AbandonedTable extends IdleCheck {
    /** Longer than the gap between two quarterly loads, even if one is missed. */
    private static final Threshold DAYS = Threshold.number("abandonedDays", 180);

    @Override
    public List<Threshold> thresholds() {
        return List.of(SIZE, DAYS);
    }

    @Override
    public Outcome check(AdvisedTable table) {
        if (!isLarge(table, table.storedSize())) {
            return Outcome.clearIfKnown(table.storedSize());
        }
        Long writtenAt = table.facts().get(TableFields.LAST_WRITE_AT);
        Long now = table.source().collectedAt();
        if (writtenAt == null || now == null || table.upkeep().kind() == Upkeep.Kind.UNKNOWN) {
            return Outcome.UNKNOWN;
        }
        double days = Math.floor(Days.between(writtenAt, now));
        if (days < table.threshold(DAYS)) {
            return Outcome.CLEAR;
        }
        return withDependants(table, whole(table))
                .evidence("The table stores " + Figures.size(table.storedSize())
                        + ". Maintenance aside, it has not been written since " + Days.of(writtenAt) + ", for "
                        + Figures.count(days, "day") + ". Reads are not seen, so it may still be in use.")
                .action(
                        "Ask its owner whether anything still reads it. If nothing does, drop it or move it to a cooler tier.");
    }
}
