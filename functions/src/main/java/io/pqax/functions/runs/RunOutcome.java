package io.pqax.functions.runs;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param endedAt milliseconds since 1970
 */
public record RunOutcome(Status status, @Nullable String error, long endedAt) {
    public enum Status {
        COMPLETED,
        /** One of the workspaces of an every-workspace target has no tables, which is no fault. */
        EMPTY,
        FAILED,
        CANCELLED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
