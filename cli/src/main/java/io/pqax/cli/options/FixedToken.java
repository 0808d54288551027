package io.pqax.cli.options;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.azure.core.credential.TokenRequestContext;
import io.pqax.PqaxException;
import io.pqax.fabric.internal.api.FabricApi;
import java.time.OffsetDateTime;
import reactor.core.publisher.Mono;

/** Tokens that the user got elsewhere, each for its own audience. Only a server can say when one has expired. */
final class FixedToken implements TokenCredential {
    private final String forStorage;
    private final String forFabric;

    /** The token for Fabric's API is empty if there is none. */
    FixedToken(String forStorage, String forFabric) {
        this.forStorage = forStorage;
        this.forFabric = forFabric;
    }

    @Override
    public Mono<AccessToken> getToken(TokenRequestContext request) {
        return Mono.fromSupplier(() -> getTokenSync(request));
    }

    @Override
    public AccessToken getTokenSync(TokenRequestContext request) {
        String token = request.getScopes().contains(FabricApi.SCOPE) ? forFabric : forStorage;
        if (token.isEmpty()) {
            throw new PqaxException("Give one with --fabric-token-env.");
        }
        return new AccessToken(token, OffsetDateTime.MAX);
    }
}
