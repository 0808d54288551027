package io.pqax.advice.internal.subject;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Calendar days, in UTC. */
public final class Days {
    public static final long MILLIS = 86_400_000;

    private Days() {}

    public static LocalDate of(long time) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(time), ZoneOffset.UTC);
    }

    public static double between(long earlier, long later) {
        return (double) (later - earlier) / MILLIS;
    }
}
