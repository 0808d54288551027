package io.pqax.export;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an export ended. Either way, the footprint is in it exactly once.
 *
 * @param rowCounts by table, in the order of writing; empty if an earlier or simultaneous export added the footprint
 * @param warnings upkeep that failed; it leaves the rows as they are, and the next export tries it again
 */
public record Exported(
        String footprintId, @Nullable Long collectedAt, Map<String, Long> rowCounts, List<String> warnings) {
    public boolean wasAlreadyThere() {
        return rowCounts.isEmpty();
    }
}
