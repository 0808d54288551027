package io.pqax.storage.internal.azure;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.azure.core.credential.TokenRequestContext;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An identity's token for one service. However many requests want it, only one at a time asks the credential. */
public final class Tokens {
    public static final String STORAGE_SCOPE = "https://storage.azure.com/.default";
    private static final Duration RENEW_BEFORE_EXPIRY = Duration.ofMinutes(5);
    private static final Duration BETWEEN_REQUESTS = Duration.ofSeconds(30);

    private final Supplier<TokenCredential> source;
    private final InstantSource clock;
    private final String scope;
    private @Nullable AccessToken token;
    private String header = "";
    private String failure = "";
    private boolean isFailurePassing;
    private Instant askAgainAt = Instant.MIN;
    private volatile boolean mayRenew = true;

    Tokens(Supplier<TokenCredential> source, String scope, InstantSource clock) {
        this.scope = scope;
        this.source = source;
        this.clock = clock;
    }

    /** The value of the Authorization header. */
    public synchronized String header() {
        Instant now = clock.instant();
        if (!now.isBefore(askAgainAt)) {
            fetch();
        }
        if (!failure.isEmpty()
                && (token == null || token.getExpiresAt().toInstant().isBefore(now))) {
            throw new StorageException(isFailurePassing ? Reason.UNAVAILABLE : Reason.DENIED, failure);
        }
        return header;
    }

    void accepted() {
        mayRenew = true;
    }

    /** Whether there is another token to try. A renewed token that was never accepted is not renewed again. */
    synchronized boolean renew(String rejectedHeader) {
        if (mayRenew && rejectedHeader.equals(header)) {
            mayRenew = false;
            fetch();
        }
        return !rejectedHeader.equals(header);
    }

    private void fetch() {
        try {
            AccessToken fresh = source.get().getTokenSync(new TokenRequestContext().addScopes(scope));
            token = fresh;
            header = "Bearer " + fresh.getToken();
            failure = "";
            Instant due = fresh.getExpiresAt().toInstant().minus(RENEW_BEFORE_EXPIRY);
            Instant soonest = clock.instant().plus(BETWEEN_REQUESTS);
            askAgainAt = due.isAfter(soonest) ? due : soonest;
        } catch (RuntimeException refused) {
            String cause =
                    String.valueOf(refused.getMessage()).lines().findFirst().orElse("");
            failure = "The sign-in failed, so there is no token for "
                    + (scope.equals(STORAGE_SCOPE) ? "Azure Storage" : scope) + ": " + cause;
            // A credential that has worked before, or that could not reach its server, is likely to work again.
            isFailurePassing = token != null
                    || Stream.<Throwable>iterate(refused, Objects::nonNull, Throwable::getCause)
                            .anyMatch(each -> each instanceof SocketException
                                    || each instanceof SocketTimeoutException
                                    || each instanceof UnknownHostException);
            askAgainAt = clock.instant().plus(BETWEEN_REQUESTS);
        }
    }
}
