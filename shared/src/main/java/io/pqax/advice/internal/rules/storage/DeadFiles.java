package io.pqax.advice.internal.rules.storage;

import io.pqax.advice.internal.rules.Check;
import io.pqax.advice.internal.rules.Stakes;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.subject.AdvisedTable;
import java.util.List;

/** What the rules that delete dead files share: when that is worth a job. */
abstract class DeadFiles implements Check {
    /** Below this, the job costs about as much as a year of storing the files. */
    private static final Threshold SIZE = Threshold.size("reclaimableSize", Stakes.GIB);

    /** Fewer bytes count when they are a large part of the table, which shows that nothing cleans it up. */
    private static final Threshold SHARE = Threshold.share("reclaimableShare", 0.2);

    private static final Threshold SHARE_SIZE = Threshold.size("reclaimableShareSize", 100 * Stakes.MIB);

    @Override
    public List<Threshold> thresholds() {
        return List.of(SIZE, SHARE, SHARE_SIZE);
    }

    static boolean isWorthDeleting(AdvisedTable table, double size) {
        boolean isLargeShare = size >= table.threshold(SHARE_SIZE) && size >= table.threshold(SHARE) * table.liveSize();
        return size > 0 && (size >= table.threshold(SIZE) || isLargeShare);
    }

    /** Without garbage collection, an Iceberg table's files may be another table's too. */
    static boolean isIcebergWithCleanUp(AdvisedTable table) {
        return table.isIceberg() && !table.hasProperty("gc.enabled", "false");
    }
}
