package io.pqax.storage.internal.http;

import io.pqax.storage.RetryPolicy;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.Traffic;
import java.io.IOException;
import java.net.ConnectException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The only place where requests are repeated. */
public final class Http {
    /** A host that has never answered is more likely a typing error than an outage. */
    private static final int TRIES_AT_FIRST_CONTACT = 10;

    private static final int TRIES_IN_DOUBT = 3;

    private static volatile boolean hasConnected;

    private final Limit limit;
    private final RetryPolicy patience;
    private final @Nullable Consumer<String> log;
    private final Map<String, HostHealth> hosts = new ConcurrentHashMap<>();
    private volatile @Nullable Transport transport;

    public Http(Limit limit, RetryPolicy patience, @Nullable Consumer<String> log) {
        this.limit = limit;
        this.patience = patience;
        this.log = log;
    }

    public Limit limit() {
        return limit;
    }

    public <T> T send(Request request, Reply.Reader<T> reader, Traffic counts) {
        Call<T> call = new Call<>(request, reader, counts);
        T result = null;
        while (result == null) {
            result = call.host.isInDoubt() ? call.host.test(call::test) : call.attempt();
        }
        return result;
    }

    public static void stopThreads() {
        if (hasConnected) {
            Transport.stopThreads();
        }
    }

    /** Made at the first request, so that local use loads none of its classes. */
    private Transport transport() {
        Transport known = transport;
        return known != null ? known : makeTransport();
    }

    private synchronized Transport makeTransport() {
        if (transport == null) {
            transport = new Transport(patience.stall());
            hasConnected = true;
        }
        return transport;
    }

    /** One request and its tries. */
    private final class Call<T> {
        private final Request request;
        private final Reply.Reader<T> reader;
        private final Traffic counts;
        private final URL url;
        private final HostHealth host;
        private int allowedTries = patience.tries();
        private int usedTries;
        private int failures;
        private long firstFailedAt;
        private boolean isTest;

        Call(Request request, Reply.Reader<T> reader, Traffic counts) {
            this.request = request;
            this.reader = reader;
            this.counts = counts;
            this.url = httpsUrl(request.url());
            this.host = hosts.computeIfAbsent(url.getAuthority(), authority -> new HostHealth(patience));
        }

        T test() {
            isTest = true;
            allowedTries = Math.min(allowedTries, usedTries + TRIES_IN_DOUBT);
            T result = null;
            while (result == null) {
                result = attempt();
            }
            return result;
        }

        /** Null after a failure that is worth another try, for which it has already waited. */
        @Nullable
        T attempt() {
            try {
                Reply reply;
                try {
                    reply = exchange();
                } catch (IOException failure) {
                    Thread.sleep(failed(explain(failure), true, 0));
                    return null;
                }
                return reply == null ? null : read(reply);
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new StorageException(Reason.FAILED, "The request was interrupted.");
            }
        }

        private @Nullable Reply exchange() throws IOException, InterruptedException {
            Transport connections = transport();
            int ticket = limit.enter();
            long start = System.nanoTime();
            Reply reply = null;
            try {
                if (host.isInDoubt() && !isTest) {
                    return null;
                }
                try {
                    reply = connections.exchange(url, request);
                } finally {
                    record(reply, start);
                }
                limit.record(ticket, reply.status());
                if (reply.status() != 429) {
                    return reply;
                }
                // Waiting in its place holds the other threads back too, the more of them the more are refused.
                Thread.sleep(failed("the server throttled it (" + reply.describe() + ")", isTest, retryAfter(reply)));
                return null;
            } finally {
                limit.leave();
            }
        }

        private @Nullable T read(Reply reply) throws InterruptedException {
            int status = reply.status();
            if (status == 408 || status == 500 || (status >= 502 && status <= 504)) {
                Thread.sleep(failed("the server answered " + reply.describe(), true, retryAfter(reply)));
                return null;
            }
            host.answered();
            try {
                return Objects.requireNonNull(reader.read(reply));
            } catch (IOException garbled) {
                Thread.sleep(failed("the answer was cut short or not of the expected form", true, 0));
                return null;
            }
        }

        /** How long to wait before the next try. Throws if there is to be none. */
        private long failed(String cause, boolean usesTry, long askedMillis) {
            long now = System.nanoTime();
            if (failures++ == 0) {
                firstFailedAt = now;
            }
            usedTries += usesTry ? 1 : 0;
            long wait = askedMillis + patience.waitMillis(askedMillis > 0 ? Math.min(failures, 5) : failures);
            long left = patience.deadline().toMillis() - TimeUnit.NANOSECONDS.toMillis(now - firstFailedAt);
            if (usedTries < allowedTries && wait < left) {
                return wait;
            }
            host.gaveUp(firstFailedAt);
            throw new StorageException(
                    Reason.FAILED,
                    "A request to " + url.getHost() + " was given up at try " + failures + ": " + cause + ".");
        }

        /** In our own words, because an exception's message can quote the URL. */
        private String explain(IOException failure) {
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof CertificateException) {
                    throw new StorageException(
                            Reason.FAILED,
                            "The certificate of " + url.getHost() + " is not trusted or is for another name. If a proxy"
                                    + " or a test server signs it, name its trust store in javax.net.ssl.trustStore.");
                }
                if (cause instanceof UnknownHostException || cause instanceof ConnectException) {
                    allowedTries = host.hasAnswered() ? allowedTries : Math.min(allowedTries, TRIES_AT_FIRST_CONTACT);
                    return (cause instanceof ConnectException ? "no connection could be made" : "the host is unknown")
                            + "; check the address, DNS and firewalls";
                }
                if (cause instanceof TimeoutException) {
                    return "the server stalled";
                }
            }
            return "the connection broke";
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

    /** The header holds seconds or a date. */
    private static long retryAfter(Reply reply) {
        String asked = reply.header("Retry-After");
        if (asked == null) {
            return 0;
        }
        if (asked.matches("\\d{1,9}(\\.\\d+)?")) {
            return (long) (Double.parseDouble(asked) * 1000);
        }
        try {
            ZonedDateTime then = ZonedDateTime.parse(asked, DateTimeFormatter.RFC_1123_DATE_TIME);
            return Math.max(
                    0, Duration.between(ZonedDateTime.now(then.getZone()), then).toMillis());
        } catch (DateTimeParseException unreadable) {
            return 0;
        }
    }
}
