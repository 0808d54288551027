package io.pqax.format;

import org.jspecify.annotations.Nullable;

/** Null for a primitive {@code long}, so that millions of values need no boxes. Unknown is never zero. */
public final class Unknown {
    public static final long UNKNOWN = Long.MIN_VALUE;

    private Unknown() {}

    public static boolean isKnown(long value) {
        return value != UNKNOWN;
    }

    /** A total with an unknown term is unknown, and so is one that overflows. */
    public static long plus(long total, long term) {
        long sum = total + term;
        boolean overflows = ((total ^ sum) & (term ^ sum)) < 0;
        return total == UNKNOWN || term == UNKNOWN || overflows ? UNKNOWN : sum;
    }

    public static long orElse(long value, long fallback) {
        return value == UNKNOWN ? fallback : value;
    }

    /** The smaller of the values that are known. */
    public static long least(long one, long other) {
        return Math.min(orElse(one, other), orElse(other, one));
    }

    /** The larger of the values that are known. */
    public static long greatest(long one, long other) {
        return Math.max(one, other);
    }

    public static long unbox(@Nullable Long value) {
        return value == null ? UNKNOWN : value;
    }

    public static @Nullable Long box(long value) {
        return value == UNKNOWN ? null : value;
    }
}
