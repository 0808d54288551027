package io.pqax.table.internal.delta.actions;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.internal.Timestamps;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of an action, from JSON or from a checkpoint's row. A field of another type reads as absent. */
public interface Struct {
    /** The largest integer that a footprint can hold. */
    long MAX_COUNT = (1L << 53) - 1;

    Collection<String> names();

    @Nullable
    Struct child(String name);

    @Nullable
    String text(String name);

    /** {@code UNKNOWN} if absent. */
    long number(String name);

    @Nullable
    Boolean flag(String name);

    /** Empty if absent; without null elements. */
    List<String> texts(String name);

    /** Empty if absent; without the entries whose value is null. */
    Map<String, String> map(String name);

    /** A size or count; unknown if it cannot be one. */
    default long count(String name) {
        return countOrUnknown(number(name));
    }

    /** Milliseconds since 1970; unknown if it cannot be that, as when a writer counted microseconds. */
    default long time(String name) {
        return timeOrUnknown(number(name));
    }

    static long countOrUnknown(long value) {
        return value >= 0 && value <= MAX_COUNT ? value : UNKNOWN;
    }

    static long timeOrUnknown(long value) {
        return Timestamps.fits(value) ? value : UNKNOWN;
    }
}
