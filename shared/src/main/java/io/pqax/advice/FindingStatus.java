package io.pqax.advice;

import io.pqax.advice.internal.subject.Days;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where a finding stands in its life. Times are those of collections, in milliseconds since 1970.
 *
 * @param since when it was first seen; null if the footprint has no time
 * @param checkedAt when its rule was last checked. For a resolved finding, that is when it was found resolved.
 * @param acceptedUntil the last day of its acceptance, such as {@code 2027-03-31}
 * @param reason why it was accepted
 * @param measuredGain what resolving it gave; null if that could not be measured
 * @param measuredSaving the monthly cost of those bytes, as an estimate
 */
public record FindingStatus(
        State state,
        @Nullable Long since,
        @Nullable Long checkedAt,
        @Nullable String acceptedUntil,
        @Nullable String reason,
        @Nullable Gain measuredGain,
        @Nullable Double measuredSaving) {

    public enum State {
        NEW,
        OPEN,
        ACCEPTED,
        RESOLVED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public @Nullable Long resolvedAt() {
        return state == State.RESOLVED ? checkedAt : null;
    }

    /** Such as {@code open since 2027-01-02}. */
    public String describe() {
        return switch (state) {
            case NEW -> "new";
            case OPEN -> "open since " + day(since);
            case ACCEPTED -> "accepted until " + acceptedUntil + ": " + reason;
            case RESOLVED -> "resolved on " + day(checkedAt);
        };
    }

    private static String day(@Nullable Long time) {
        return time == null ? "an unknown day" : Days.of(time).toString();
    }
}
