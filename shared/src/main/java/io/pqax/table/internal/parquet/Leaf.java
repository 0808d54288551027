package io.pqax.table.internal.parquet;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A leaf of a footer's schema, with the fields of {@code physicalColumns}. An absent number is {@code UNKNOWN}.
 *
 * @param topFieldId the field id of the top-level field that it lies in
 */
public record Leaf(
        List<String> path,
        String physicalType,
        long typeLength,
        @Nullable String logicalType,
        @Nullable String repetition,
        long fieldId,
        long topFieldId) {}
