package io.pqax.advice;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How close a semantic model is to the Direct Lake guardrails.
 *
 * @param modelId the id of its row in {@code modelBindings}
 * @param sku the capacity that it runs on, with the limits; null if that is unknown
 * @param size the live bytes of its tables, those in the other known sources included
 * @param isAtLeast it may read more tables than were measured
 * @param tables those of this footprint
 */
public record ModelLoad(
        long modelId,
        String name,
        @Nullable String workspace,
        String team,
        @Nullable Sku sku,
        long size,
        boolean isAtLeast,
        List<TableLoad> tables) {

    /** What the guardrails limit in one table. A figure is null if it is unknown. */
    public record TableLoad(
            long tableId,
            @Nullable Long files,
            @Nullable Long rowGroups,
            @Nullable Long rows) {}
}
