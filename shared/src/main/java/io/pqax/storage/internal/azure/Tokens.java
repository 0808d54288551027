package io.pqax.storage.internal.azure;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.azure.core.credential.TokenRequestContext;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one token of an identity. However many requests want it, the credential is asked rarely and by one of them. */
public final class Tokens {
    private static final String SCOPE = "https://storage.azure.com/.default";
    private static final Duration RENEW_BEFORE_EXPIRY = Duration.ofMinutes(5);
    private static final Duration BETWEEN_REQUESTS = Duration.ofSeconds(30);

    private final Supplier<TokenCredential> source;
    private final InstantSource clock;
    private @Nullable TokenCredential credential;
    private @Nullable AccessToken token;
    private String header = "";
    private String failure = "";
    private Instant askAgainAt = Instant.MIN;
    private volatile boolean mayRenew = true;

    public Tokens(Supplier<TokenCredential> source, InstantSource clock) {
        this.source = source;
        this.clock = clock;
    }

    /** The value of the Authorization header. */
    synchronized String header() {
        Instant now = clock.instant();
        if (!now.isBefore(askAgainAt)) {
            fetch();
        }
        if (!failure.isEmpty()
                && (token == null || token.getExpiresAt().toInstant().isBefore(now))) {
            throw new StorageException(Reason.DENIED, failure);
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
            if (credential == null) {
                credential = source.get();
            }
            AccessToken fresh = credential.getTokenSync(new TokenRequestContext().addScopes(SCOPE));
            token = fresh;
            header = "Bearer " + fresh.getToken();
            failure = "";
            Instant due = fresh.getExpiresAt().toInstant().minus(RENEW_BEFORE_EXPIRY);
            Instant soonest = clock.instant().plus(BETWEEN_REQUESTS);
            askAgainAt = due.isAfter(soonest) ? due : soonest;
        } catch (RuntimeException refused) {
            String cause =
                    String.valueOf(refused.getMessage()).lines().findFirst().orElse("");
            failure = "The sign-in failed, so there is no token for Azure Storage: " + cause;
            askAgainAt = clock.instant().plus(BETWEEN_REQUESTS);
        }
    }
}
