package io.pqax.collect;

import io.pqax.collect.internal.cache.CacheCipher;
import io.pqax.collect.internal.cache.CacheStore;
import io.pqax.collect.internal.cache.SourceCache;
import io.pqax.storage.WritableStore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * What earlier collections found: the result of each table, and what they parsed from files that never change. Nothing
 * in it can be read or guessed without the secret.
 */
public final class Cache {
    private final CacheStore store;

    /**
     * @param secret kept anywhere but in the store; under another one the cache is simply empty
     * @param warnings told, once, when the cache cannot be written, which fails no collection
     */
    public Cache(WritableStore store, String secret, Consumer<String> warnings) {
        this.store = new CacheStore(store, new CacheCipher(secret), warnings, new AtomicBoolean());
    }

    /** The part that belongs to one source. For the collection's own steps. */
    public SourceCache of(Source source, CollectOptions options) {
        return new SourceCache(store, source, options);
    }
}
