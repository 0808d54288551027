package io.pqax.fabric.internal.model;

import io.pqax.fabric.internal.model.SemanticModel.DirectLakeTable;
import io.pqax.fabric.internal.model.SemanticModel.SourceColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a model that say what it reads, under TMSL's names. Text and lists that are absent are empty. */
record Definition(String defaultMode, List<ModelTable> tables, List<Expression> expressions) {
    record ModelTable(String name, List<ModelColumn> columns, List<ModelPartition> partitions) {}

    record ModelColumn(String name, String type, String sourceColumn) {}

    record ModelPartition(String mode, @Nullable PartitionSource source) {}

    record PartitionSource(
            String type, String entityName, String schemaName, String expressionSource, List<String> expression) {}

    record Expression(String name, List<String> expression) {}

    SemanticModel toModel(String name) {
        Map<String, String> shared = new HashMap<>();
        expressions.forEach(each -> shared.put(each.name, String.join("\n", each.expression)));
        PowerQuery queries = new PowerQuery(shared);
        List<DirectLakeTable> directLake = new ArrayList<>();
        List<String> otherQueries = new ArrayList<>();
        for (ModelTable table : tables) {
            PartitionSource entity = null;
            for (ModelPartition partition : table.partitions) {
                PartitionSource source = partition.source;
                if (source != null && isDirectLake(partition) && !source.entityName.isEmpty()) {
                    entity = source;
                } else if (source != null && !source.type.equalsIgnoreCase("calculated")) {
                    otherQueries.add(String.join("\n", source.expression));
                    otherQueries.add(PowerQuery.reference(source.expressionSource));
                }
            }
            if (entity != null) {
                ItemAddress item = queries.itemOf(entity.expressionSource);
                directLake.add(
                        new DirectLakeTable(table.name, item, entity.schemaName, entity.entityName, columnsOf(table)));
            }
        }
        directLake.sort(Comparator.comparing(DirectLakeTable::name));
        return new SemanticModel(name, directLake, queries.itemsIn(otherQueries));
    }

    private boolean isDirectLake(ModelPartition partition) {
        boolean inherits = partition.mode.isEmpty() || partition.mode.equalsIgnoreCase("default");
        return (inherits ? defaultMode : partition.mode).equalsIgnoreCase("directLake");
    }

    private static List<SourceColumn> columnsOf(ModelTable table) {
        return table.columns.stream()
                .filter(column -> column.type.isEmpty() || column.type.equalsIgnoreCase("data"))
                .map(column -> new SourceColumn(
                        column.name, column.sourceColumn.isEmpty() ? column.name : column.sourceColumn))
                .toList();
    }
}
