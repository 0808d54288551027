package io.pqax.cli;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.azure.core.credential.TokenRequestContext;
import java.time.OffsetDateTime;
import reactor.core.publisher.Mono;

/** A token that the user got elsewhere. Only the server can say when it has expired. */
final class FixedToken implements TokenCredential {
    private final AccessToken token;

    FixedToken(String token) {
        this.token = new AccessToken(token, OffsetDateTime.MAX);
    }

    @Override
    public Mono<AccessToken> getToken(TokenRequestContext request) {
        return Mono.just(token);
    }

    @Override
    public AccessToken getTokenSync(TokenRequestContext request) {
        return token;
    }
}
