package io.pqax.table.internal.parquet;

import io.pqax.table.internal.Issue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a footprint needs of a Parquet footer.
 *
 * @param size its bytes, without the 8 that follow it
 * @param rowCount the sum over its row groups, which some writers leave out of the footer's own count
 * @param issues problems that left the footer usable; their path is null, for the caller to fill in
 */
public record Footer(
        int size,
        long rowCount,
        FileSchema schema,
        @Nullable String createdBy,
        boolean isVOrdered,
        @Nullable String vOrderLevel,
        List<RowGroup> rowGroups,
        List<Issue> issues) {}
