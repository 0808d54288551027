package io.pqax.advice.internal.rules;

import io.pqax.advice.Gain;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.NanMath;
import java.util.function.ToDoubleFunction;

/** The figure that a remedy should lower. It is read before and after, to measure the gain that was promised. */
public enum Gauge {
    /** Bytes that a clone takes out of what is reclaimable are still stored, so they count here. */
    DEAD_FILES(
            Gain.Unit.BYTES,
            table -> table.total(TableFields.RECLAIMABLE_SIZE)
                    + NanMath.orElse(table.total(TableFields.CLONED_SIZE), 0)),
    EXPIRED_SNAPSHOTS(Gain.Unit.BYTES, table -> table.total(TableFields.EXPIRED_SNAPSHOT_SIZE)),
    LOG(Gain.Unit.BYTES, table -> table.total(TableFields.LOG_SIZE)),
    STORED(Gain.Unit.BYTES, AdvisedTable::storedSize),
    /** Stored bytes too, but of a finding whose bytes may well be wanted, and so are no saving. */
    GROWTH(Gain.Unit.BYTES, AdvisedTable::storedSize),
    LIVE(Gain.Unit.BYTES, AdvisedTable::liveSize),
    FILES(Gain.Unit.FILES, AdvisedTable::files),
    ROW_GROUPS(Gain.Unit.ROW_GROUPS, AdvisedTable::rowGroups),
    LOG_READS(Gain.Unit.LOG_READS, AdvisedTable::commitsToReplay);

    private final Gain.Unit unit;

    @SuppressWarnings("ImmutableEnumChecker")
    private final ToDoubleFunction<AdvisedTable> ofTable;

    Gauge(Gain.Unit unit, ToDoubleFunction<AdvisedTable> ofTable) {
        this.unit = unit;
        this.ofTable = ofTable;
    }

    public Gain.Unit unit() {
        return unit;
    }

    /** NaN if it is unknown. */
    public double read(Subject subject) {
        return subject instanceof AdvisedTable table ? ofTable.applyAsDouble(table) : subject.storedSize();
    }

    /** Whether its fall lowers the bill, at once or after a later clean-up. */
    public boolean savesMoney() {
        return unit == Gain.Unit.BYTES && this != GROWTH;
    }

    /** Whether its fall is storage freed at once. A rewrite frees nothing until its old files are deleted. */
    public boolean freesStorage() {
        return savesMoney() && this != LIVE;
    }
}
