package io.pqax.fabric.internal.model;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a semantic model reads. It holds no DAX and no M.
 *
 * @param tables its Direct Lake tables
 * @param queriedItems the items that its other tables import from or query, in ways that only their M tells
 */
public record SemanticModel(String name, List<DirectLakeTable> tables, Set<ItemAddress> queriedItems) {
    /** The most bytes of one model's definition. */
    public static final int LARGEST_DEFINITION = 32 << 20;

    /**
     * A table of the model.
     *
     * @param item null if the expression that names it was not understood
     * @param schema empty if the model gives none
     * @param entity the name of the stored table, a shortcut or a SQL view
     */
    public record DirectLakeTable(
            String name, @Nullable ItemAddress item, String schema, String entity, List<SourceColumn> columns) {}

    public record SourceColumn(String modelName, String storedName) {}
}
