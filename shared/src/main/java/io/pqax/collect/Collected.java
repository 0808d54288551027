package io.pqax.collect;

import io.pqax.format.Validation;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A footprint that was written.
 *
 * @param tablesRead the tables whose live files are known; when 0, the footprint measures nothing
 * @param issues how many there are of each code
 * @param firstIssue the code and message of the first, which tell why when no table was read
 */
public record Collected(
        int tables,
        int tablesRead,
        long footers,
        Map<String, Long> issues,
        @Nullable String firstIssue,
        Validation validation) {

    public long issueCount() {
        return issues.values().stream().mapToLong(Long::longValue).sum();
    }
}
