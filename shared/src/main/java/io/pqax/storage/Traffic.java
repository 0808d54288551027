package io.pqax.storage;

import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one limit on requests in flight, and the count of what was requested. Safe for many threads. */
public final class Traffic {
    private final int ceiling;
    private final @Nullable Consumer<String> log;
    private final LongAdder requests = new LongAdder();
    private final LongAdder bytesRead = new LongAdder();
    private final LongAdder throttled = new LongAdder();

    /** Never more than {@code ceiling} requests are in flight; fewer while the store pushes back. */
    public Traffic(int ceiling) {
        this(ceiling, null);
    }

    /** Also gives {@code log} one line for each request over the network, with no token, query or partition value. */
    public Traffic(int ceiling, @Nullable Consumer<String> log) {
        this.ceiling = ceiling;
        this.log = log;
    }

    /** Traffic under the same limit, with counts of its own that start at zero. */
    public Traffic separateCounts() {
        return new Traffic(ceiling, log);
    }

    public int ceiling() {
        return ceiling;
    }

    /** Repeats and every page of a listing included. */
    public long requests() {
        return requests.sum();
    }

    public long bytesRead() {
        return bytesRead.sum();
    }

    /** Answers of 429 and 503. */
    public long throttled() {
        return throttled.sum();
    }

    void count(long bytes) {
        requests.increment();
        bytesRead.add(bytes);
    }
}
