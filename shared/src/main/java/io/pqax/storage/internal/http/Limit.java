package io.pqax.storage.internal.http;

/**
 * How many requests may be in flight. It judges answers by the round: one without push-back raises the limit, and one
 * with much of it halves the limit. In between it holds, so that sporadic faults cost no speed.
 */
public final class Limit {
    private static final int START = 128;
    private static final int FLOOR = 2;
    private static final int SHORTEST_ROUND = 32;

    /** A 429 is deliberate, where a 503 can be a hiccup: a round halves the limit at 11% of one or 33% of the other. */
    private static final int WEIGHT_OF_429 = 3;

    private final int ceiling;
    private int limit;
    private int inFlight;
    private int cuts;
    private int answers;
    private int pushBack;
    private boolean sawTooManyRequests;

    public Limit(int ceiling) {
        if (ceiling < 1) {
            throw new IllegalArgumentException("The parallelism must be 1 or more, not " + ceiling + ".");
        }
        this.ceiling = ceiling;
        this.limit = Math.min(ceiling, START);
    }

    public int ceiling() {
        return ceiling;
    }

    synchronized int current() {
        return limit;
    }

    /** Waits for a place, and returns the ticket that {@link #record} wants. */
    synchronized int enter() throws InterruptedException {
        while (inFlight >= limit) {
            wait();
        }
        inFlight++;
        return cuts;
    }

    synchronized void leave() {
        if (--inFlight < limit) {
            notify();
        }
    }

    synchronized void record(int ticket, int status) {
        if (ticket != cuts) {
            // Sent before the last cut, so it says nothing about the limit of now.
            return;
        }
        answers++;
        sawTooManyRequests |= status == 429;
        pushBack += status == 429 ? WEIGHT_OF_429 : status == 503 ? 1 : 0;
        int round = Math.max(SHORTEST_ROUND, limit);
        if (pushBack * 3 >= round) {
            cuts++;
            startRound(Math.max(FLOOR, limit / 2));
        } else if (answers >= round) {
            boolean keptUp = !sawTooManyRequests && pushBack * 6 < round;
            int step = cuts == 0 ? limit : 1 + limit / 8;
            startRound(keptUp ? (long) limit + step : limit);
        }
    }

    private void startRound(long wanted) {
        int next = (int) Math.min(ceiling, wanted);
        if (next > limit) {
            notifyAll();
        }
        limit = next;
        answers = 0;
        pushBack = 0;
        sawTooManyRequests = false;
    }
}
