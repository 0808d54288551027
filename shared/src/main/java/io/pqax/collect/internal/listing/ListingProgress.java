package io.pqax.collect.internal.listing;

import org.jspecify.annotations.Nullable;

/**
 * What a step of a listing leaves to the next.
 *
 * @param passingFailure why the next step should wait a while; null if it can start at once
 */
public record ListingProgress(boolean isDone, @Nullable String passingFailure) {
    public static final ListingProgress DONE = new ListingProgress(true, null);
}
