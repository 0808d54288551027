package io.pqax.storage.internal.azure;

import com.azure.core.credential.TokenCredential;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One credential, built at its first use so that a person signs in once, and its token for each service. */
public final class Identity {
    private final Supplier<TokenCredential> source;
    private final Map<String, Tokens> tokensByScope = new ConcurrentHashMap<>();
    private @Nullable TokenCredential credential;

    public Identity(Supplier<TokenCredential> source) {
        this.source = source;
    }

    public static Identity none() {
        return new Identity(() -> {
            throw new IllegalStateException("No credential was given, and only local paths are read without one.");
        });
    }

    public Tokens tokens(String scope) {
        return tokensByScope.computeIfAbsent(
                scope, unused -> new Tokens(this::credential, scope, InstantSource.system()));
    }

    private synchronized TokenCredential credential() {
        if (credential == null) {
            credential = source.get();
        }
        return credential;
    }
}
