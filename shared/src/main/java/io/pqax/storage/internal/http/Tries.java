package io.pqax.storage.internal.http;

import io.pqax.storage.RetryPolicy;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Counts one request's failures. Each {@code waitAfter} method gives the milliseconds to wait before the next try, and
 * throws if there is to be none. Causes are put in our own words, because an exception's message can quote the URL.
 */
final class Tries {
    /** A host that has never answered is more likely a typing error than an outage. */
    private static final int AT_FIRST_CONTACT = 10;

    private static final int IN_A_TEST = 3;

    private final RetryPolicy policy;
    private final HostHealth host;
    private final String hostName;
    private int allowed;
    private int used;
    private int failures;
    private long firstFailedAt;
    private boolean isTest;

    Tries(RetryPolicy policy, HostHealth host, String hostName) {
        this.policy = policy;
        this.host = host;
        this.hostName = hostName;
        this.allowed = policy.tries();
    }

    /** Other requests wait while this one tests the host, so it gets few tries. */
    void limitToTest() {
        isTest = true;
        allowed = Math.min(allowed, used + IN_A_TEST);
    }

    long waitAfterThrottling(Reply reply) {
        used += isTest ? 1 : 0;
        return waitOrGiveUp("the server throttled it (" + reply.describe() + ")", reply);
    }

    long waitAfterServerError(Reply reply) {
        used++;
        return waitOrGiveUp("the server answered " + reply.describe(), reply);
    }

    long waitAfterGarbledAnswer() {
        used++;
        return waitOrGiveUp("the answer was cut short or not of the expected form", null);
    }

    long waitAfter(IOException failure, boolean isProxied) {
        used++;
        return waitOrGiveUp(explain(failure, isProxied), null);
    }

    private long waitOrGiveUp(String cause, @Nullable Reply reply) {
        long now = System.nanoTime();
        if (failures++ == 0) {
            firstFailedAt = now;
        }
        long asked = reply == null ? 0 : retryAfterMillis(reply);
        long wait = asked + policy.waitMillis(asked > 0 ? Math.min(failures, 5) : failures);
        long left = policy.deadline().toMillis() - TimeUnit.NANOSECONDS.toMillis(now - firstFailedAt);
        if (used < allowed && wait < left) {
            return wait;
        }
        StorageException failure = new StorageException(
                Reason.UNAVAILABLE,
                "A request to " + hostName + " was given up at try " + failures + ": " + cause + ".",
                reply == null ? 0 : reply.status(),
                reply == null ? "" : reply.errorCode());
        host.gaveUp(firstFailedAt, failure);
        throw failure;
    }

    private String explain(IOException failure, boolean isProxied) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException) {
                throw new StorageException(
                        Reason.FAILED,
                        "The certificate of " + hostName + " is not trusted or is for another name. If a proxy"
                                + " or a test server signs it, name its trust store in javax.net.ssl.trustStore.");
            }
            if (isProxied
                    && cause instanceof ConnectException
                    && String.valueOf(cause.getMessage()).matches(".*status: 40[37].*")) {
                throw new StorageException(
                        Reason.FAILED,
                        "The proxy refused the connection to " + hostName + ". Check the user and password in"
                                + " HTTPS_PROXY, have the host allowed, or name it in NO_PROXY.");
            }
            if (cause instanceof UnknownHostException
                    || cause instanceof ConnectException
                    || cause instanceof UnresolvedAddressException) {
                allowed = host.hasAnswered() ? allowed : Math.min(allowed, AT_FIRST_CONTACT);
                return (cause instanceof ConnectException ? "no connection could be made" : "the host is unknown")
                        + (isProxied
                                ? " through the proxy; check HTTPS_PROXY and the address"
                                : "; check the address, DNS and firewalls, or set HTTPS_PROXY");
            }
            if (cause instanceof TimeoutException) {
                return "the server stalled";
            }
        }
        return "the connection broke";
    }

    /** The header holds seconds or a date. */
    private static long retryAfterMillis(Reply reply) {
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
