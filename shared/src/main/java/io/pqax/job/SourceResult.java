package io.pqax.job;

import io.pqax.collect.Collected;
import org.jspecify.annotations.Nullable;

/**
 * How one source fared in a {@link FolderJob}.
 *
 * @param collected null if the collection wrote no footprint
 * @param night null if no footprint landed
 * @param failure why none did; null also for a workspace of {@code *} that holds nothing, which is no fault
 */
public record SourceResult(
        Target target,
        @Nullable Collected collected,
        @Nullable StoredNight night,
        @Nullable String failure) {
    public boolean isEmpty() {
        return night == null && failure == null;
    }
}
