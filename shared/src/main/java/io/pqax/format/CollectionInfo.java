package io.pqax.format;

import org.jspecify.annotations.Nullable;

/** The manifest's {@code collection}: who collected a footprint, when and how. Times are milliseconds since 1970. */
public record CollectionInfo(
        @Nullable String collectorApp,
        @Nullable String collectorAppVersion,
        @Nullable String collectorLib,
        @Nullable String collectorLibVersion,
        @Nullable Long startedAt,
        @Nullable Long completedAt,
        @Nullable Long level,
        @Nullable Boolean includesDataValues,
        @Nullable Boolean includesPartitionValues,
        @Nullable Long requestCount,
        @Nullable Long bytesRead) {

    public @Nullable Long collectedAt() {
        return completedAt != null ? completedAt : startedAt;
    }
}
