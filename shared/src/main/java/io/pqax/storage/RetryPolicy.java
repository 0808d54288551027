package io.pqax.storage;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/**
 * How long a failing request is kept up.
 *
 * @param tries for each request; an answer of 429 uses none of them
 * @param longestWait between two tries, unless the server asks for more; also how long a host counts as down
 * @param stall how long a connection may stay silent
 * @param deadline for each request, from its first failure
 */
public record RetryPolicy(int tries, Duration longestWait, Duration stall, Duration deadline) {
    /** The tries span about 20 seconds. The stall is just over the 30 seconds that Azure gives a page of a listing. */
    public static final RetryPolicy DEFAULT =
            new RetryPolicy(15, Duration.ofSeconds(5), Duration.ofSeconds(35), Duration.ofMinutes(3));

    private static final long FIRST_WAIT_MILLIS = 10;

    /** Most faults pass at once, so waits start short. The jitter keeps threads from coming back together. */
    public long waitMillis(int failures) {
        long full = Math.min(longestWait.toMillis(), FIRST_WAIT_MILLIS << Math.min(failures - 1, 20));
        return ThreadLocalRandom.current().nextLong(full / 2, full + 1);
    }
}
