package io.pqax.storage;

import io.pqax.storage.internal.http.Http;
import io.pqax.storage.internal.http.Limit;
import io.pqax.storage.internal.http.Reply;
import io.pqax.storage.internal.http.Request;
import io.pqax.storage.internal.http.Transport;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one limit on requests in flight, the connections under it, and the count of what was requested. Make one for
 * the process. Safe for many threads.
 */
public final class Traffic {
    private final Http http;
    private final LongAdder requests = new LongAdder();
    private final LongAdder bytesRead = new LongAdder();
    private final LongAdder throttled = new LongAdder();

    /** Never more than {@code ceiling} requests are in flight; fewer while the store pushes back. */
    public Traffic(int ceiling) {
        this(ceiling, null);
    }

    /** Also gives {@code log} one line for each request over the network, with no token, query or partition value. */
    public Traffic(int ceiling, @Nullable Consumer<String> log) {
        this(ceiling, log, RetryPolicy.DEFAULT);
    }

    public Traffic(int ceiling, @Nullable Consumer<String> log, RetryPolicy policy) {
        this(new Http(new Limit(ceiling), policy, log));
    }

    private Traffic(Http http) {
        this.http = http;
    }

    /** Traffic under the same limit, with counts of its own that start at zero. */
    public Traffic separateCounts() {
        return new Traffic(http);
    }

    /** Traffic to another service, with a limit, a policy and counts of its own. It shares only the log. */
    public Traffic apart(int ceiling, RetryPolicy policy) {
        return new Traffic(ceiling, http.log(), policy);
    }

    /**
     * Sends a request under the limit, and again while it fails in a way that may pass. Any other answer, whatever
     * its status, goes to {@code reader}. No redirect is followed.
     *
     * @throws StorageException with {@code FAILED} when the tries are used up
     */
    public <T> T send(Request request, Reply.Reader<T> reader) {
        return http.send(request, reader, this);
    }

    /** Opens connections to the URL's server on other threads, for half of the ceiling. Sends no request. */
    public void connectAhead(String url) {
        http.connectAhead(url);
    }

    /** For a process that has just started and will use the network: gets it ready on another thread. */
    public static void warmUp() {
        Thread thread = new Thread(Transport::warmUp, "pqax-warm-up");
        thread.setDaemon(true);
        // The first request meets the same fault, and explains it.
        thread.setUncaughtExceptionHandler((failed, fault) -> {});
        thread.start();
    }

    /** For a process that is about to exit: the JVM waits 300 ms for network threads that are still polling. */
    public static void stopThreads() {
        Http.stopThreads();
    }

    public RetryPolicy retryPolicy() {
        return http.policy();
    }

    public int ceiling() {
        return http.limit().ceiling();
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

    public void count(long bytes) {
        requests.increment();
        bytesRead.add(bytes);
    }

    public void countThrottled() {
        throttled.increment();
    }
}
