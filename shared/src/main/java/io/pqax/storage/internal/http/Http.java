package io.pqax.storage.internal.http;

import io.pqax.storage.RetryPolicy;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.Traffic;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The only place where requests are repeated. */
public final class Http {
    private static final List<Runnable> BEFORE_EXIT = new CopyOnWriteArrayList<>();

    private final Limit limit;
    private final RetryPolicy policy;
    private final @Nullable Consumer<String> log;
    private final Map<String, HostHealth> hosts = new ConcurrentHashMap<>();
    private volatile @Nullable Transport transport;

    public Http(Limit limit, RetryPolicy policy, @Nullable Consumer<String> log) {
        this.limit = limit;
        this.policy = policy;
        this.log = log;
    }

    /** How one try ended. A failure that is not worth another try is thrown instead. */
    private sealed interface Outcome<T> {
        record Answered<T>(T value) implements Outcome<T> {}

        record TryAgain<T>(long waitMillis) implements Outcome<T> {}
    }

    public Limit limit() {
        return limit;
    }

    public RetryPolicy policy() {
        return policy;
    }

    public @Nullable Consumer<String> log() {
        return log;
    }

    public <T> T send(Request request, Reply.Reader<T> reader, Traffic counts) {
        Call<T> call = new Call<>(request, reader, counts);
        try {
            while (true) {
                Outcome<T> outcome = call.attempt();
                if (outcome instanceof Outcome.Answered<T> answered) {
                    return answered.value();
                }
                Thread.sleep(((Outcome.TryAgain<T>) outcome).waitMillis());
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new StorageException(Reason.FAILED, "The request was interrupted.");
        } finally {
            call.host.endTest();
        }
    }

    public void connectAhead(String url) {
        transport().connectAhead(httpsUrl(url), limit.ceiling() / 2);
    }

    public static void stopThreads() {
        BEFORE_EXIT.forEach(Runnable::run);
    }

    /** Whoever starts network threads says how to stop them, so that stopping loads no class. */
    static void beforeExit(Runnable stop) {
        BEFORE_EXIT.add(stop);
    }

    /** Made at the first request, so that local use loads none of its classes. */
    private Transport transport() {
        Transport known = transport;
        return known != null ? known : makeTransport();
    }

    private synchronized Transport makeTransport() {
        if (transport == null) {
            transport = new Transport(policy.stall());
        }
        return transport;
    }

    /** One request, over all its tries. */
    private final class Call<T> {
        private final Request request;
        private final Reply.Reader<T> reader;
        private final Traffic counts;
        private final URL url;
        private final HostHealth host;
        private final Tries tries;

        Call(Request request, Reply.Reader<T> reader, Traffic counts) {
            this.request = request;
            this.reader = reader;
            this.counts = counts;
            this.url = httpsUrl(request.url());
            this.host = hosts.computeIfAbsent(url.getAuthority(), authority -> new HostHealth(policy));
            this.tries = new Tries(policy, host, url.getHost());
        }

        Outcome<T> attempt() throws InterruptedException {
            if (host.beginTestIfInDoubt()) {
                tries.limitToTest();
            }
            Transport connections = transport();
            Reply reply;
            int ticket = limit.enter();
            try {
                if (host.awaitsTestByAnother()) {
                    return new Outcome.TryAgain<>(0);
                }
                reply = exchange(connections);
                limit.record(ticket, reply.status());
                if (reply.status() == 429) {
                    // The wait keeps this request's place under the limit, which slows the other requests too.
                    Thread.sleep(tries.waitAfterThrottling(reply));
                    return new Outcome.TryAgain<>(0);
                }
            } catch (IOException failure) {
                return new Outcome.TryAgain<>(tries.waitAfter(failure, connections.usesProxy(url)));
            } finally {
                limit.leave();
            }
            return read(reply);
        }

        private Outcome<T> read(Reply reply) {
            int status = reply.status();
            if (status == 408 || status == 500 || (status >= 502 && status <= 504)) {
                return new Outcome.TryAgain<>(tries.waitAfterServerError(reply));
            }
            host.answered();
            try {
                return new Outcome.Answered<>(Objects.requireNonNull(reader.read(reply)));
            } catch (IOException garbled) {
                return new Outcome.TryAgain<>(tries.waitAfterGarbledAnswer());
            }
        }

        private Reply exchange(Transport connections) throws IOException, InterruptedException {
            long start = System.nanoTime();
            Reply reply = null;
            try {
                reply = connections.exchange(url, request);
                return reply;
            } finally {
                record(reply, start);
            }
        }

        private void record(@Nullable Reply reply, long start) {
            counts.count(reply == null ? 0 : reply.body().length);
            if (reply != null && (reply.status() == 429 || reply.status() == 503)) {
                counts.countThrottled();
            }
            if (log != null) {
                log.accept(request.method() + " " + url.getHost() + " " + request.label() + " -> "
                        + (reply == null ? "no answer" : reply.status() + ", " + reply.body().length + " bytes") + ", "
                        + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms");
            }
        }
    }

    private static URL httpsUrl(String text) {
        try {
            URL url = new URL(text);
            if (url.getProtocol().equals("https") && !url.getHost().isEmpty() && url.getUserInfo() == null) {
                return url;
            }
        } catch (MalformedURLException malformed) {
            throw new StorageException(Reason.FAILED, "The address is not a URL, so no request was made.");
        }
        throw new StorageException(
                Reason.FAILED, "The address is not of the form https://host, so no request was made.");
    }
}
