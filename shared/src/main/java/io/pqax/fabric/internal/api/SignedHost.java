package io.pqax.fabric.internal.api;

import io.pqax.storage.RetryPolicy;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.azure.Tokens;
import io.pqax.storage.internal.http.Reply;
import io.pqax.storage.internal.http.Request;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One host and the token that is meant for it. Once the host has failed, or the time is up, every
 * further request fails at once: the context is not worth holding up a run.
 */
final class SignedHost {
    static final int IN_FLIGHT = 4;

    /** Fabric's quotas are by the minute, so two minutes outlast a 429. An outage is given up within seconds. */
    private static final RetryPolicy RETRIES =
            new RetryPolicy(8, Duration.ofSeconds(5), Duration.ofSeconds(35), Duration.ofMinutes(2));

    private static final Duration TIME_ALLOWED = Duration.ofMinutes(5);

    private final String origin;
    private final String title;
    private final Tokens tokens;
    private final Traffic traffic;
    private final Instant deadline = Instant.now().plus(TIME_ALLOWED);
    private volatile @Nullable FabricException givenUp;

    /** Its traffic has a limit of its own, so that a throttled API does not slow the reading of the lake. */
    SignedHost(String origin, String title, Storage storage, String scope) {
        this.origin = origin;
        this.title = title;
        this.tokens = storage.tokens(scope);
        this.traffic = storage.traffic().apart(IN_FLIGHT, RETRIES);
    }

    /** Sends a request whose {@code path} starts with a slash, and gives its answer if that is a success. */
    Reply send(String method, String path, String label) {
        checkTime(Duration.ZERO);
        Reply reply;
        try {
            Request request = Request.of(method, origin + path, label)
                    .with("Authorization", tokens.header())
                    .with("x-ms-version", "2023-11-03");
            reply = traffic.send(method.equals("POST") ? request.withBody(new byte[0]) : request, answer -> answer);
        } catch (StorageException failure) {
            throw giveUp(FabricException.unavailable(title + " could not be used. " + failure.getMessage()));
        }
        if (reply.isSuccess()) {
            return reply;
        }
        String answered = title + " answered " + (reply.status() + " " + reply.errorCode()).strip() + ".";
        throw FabricException.refused(answered);
    }

    void sleep(Duration wait) {
        checkTime(wait);
        try {
            Thread.sleep(wait.toMillis());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw giveUp(FabricException.unavailable("The wait for " + title + " was interrupted."));
        }
    }

    private void checkTime(Duration ahead) {
        FabricException earlier = givenUp;
        if (earlier != null) {
            throw earlier;
        }
        if (Instant.now().plus(ahead).isAfter(deadline)) {
            throw FabricException.unavailable(
                    title + " took more than the " + TIME_ALLOWED.toMinutes() + " minutes that a workspace is given.");
        }
    }

    /** The first cause stands for all, so that one outage makes one note. */
    private synchronized FabricException giveUp(FabricException cause) {
        FabricException first = givenUp == null ? cause : givenUp;
        givenUp = first;
        return first;
    }
}
