package io.pqax.diff;

import io.pqax.measure.MeasuredTable;

/**
 * A table that one of two footprints, or both, could not read. That is no change, and no total of the comparison
 * includes the table.
 *
 * @param table as the footprint that knows most about it has it
 */
public record UnreadTable(MeasuredTable table, boolean isUnreadInOlder, boolean isUnreadInNewer) {
    /** {@code older}, {@code newer} or {@code both}. */
    public String unreadIn() {
        if (isUnreadInOlder && isUnreadInNewer) {
            return "both";
        }
        return isUnreadInOlder ? "older" : "newer";
    }
}
