package io.pqax.collect;

import io.pqax.format.Validation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A footprint that was written.
 *
 * @param tablesRead the tables whose live files are known
 * @param issues how many there are of each code
 * @param firstIssue the code and message of the first, which tell why when no table was read
 * @param notes what Fabric would not tell, each with its cure
 */
public record Collected(
        int tables,
        int tablesRead,
        long footers,
        Map<String, Long> issues,
        @Nullable String firstIssue,
        Validation validation,
        Outage outage,
        List<String> notes) {
    /** Past this share of unread tables, a night's totals would mislead. */
    private static final int TOLERATED_PERCENT = 5;

    /**
     * What stayed unread for a cause that may pass, although the collection came back to it.
     *
     * @param folders those not listed, which may hold any number of tables
     * @param cause that of the first
     */
    public record Outage(int tables, int folders, @Nullable String cause) {
        public static final Outage NONE = new Outage(0, 0, null);
    }

    public long issueCount() {
        return issues.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Whether an outage left so much unread that the collection has failed. */
    public boolean isSpoiledByOutage() {
        return outage.folders > 0 || outage.tables * 100L > tables * (long) TOLERATED_PERCENT;
    }

    /** Why the footprint must not be kept as a night's result; null if it may be. */
    public @Nullable String refusal() {
        if (!validation.isValid()) {
            return "The footprint came out invalid, which is a fault of the collector: "
                    + validation.issues().get(0);
        }
        if (tables > 0 && tablesRead == 0) {
            return "No table could be read. " + firstIssue;
        }
        if (!isSpoiledByOutage()) {
            return null;
        }
        String missed = outage.folders > 0
                ? "Folders could not be listed (" + outage.folders + ")"
                : outage.tables + " of " + tables + " tables could not be read";
        return missed + ", for a cause that may pass. Run again later. " + outage.cause;
    }
}
