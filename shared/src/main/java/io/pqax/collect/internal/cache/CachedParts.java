package io.pqax.collect.internal.cache;

import org.jspecify.annotations.Nullable;

/** The named parts that the cache keeps for one table. */
interface CachedParts {
    /** Null on a miss. */
    byte @Nullable [] find(String part);

    void keep(String part, byte[] content);
}
