package io.pqax.fabric.internal.context;

import io.pqax.fabric.internal.api.FabricItem;
import io.pqax.fabric.internal.context.CollectedItems.CollectedItem;
import io.pqax.fabric.internal.context.ModelReads.BoundTable;
import io.pqax.fabric.internal.context.Notes.Missing;
import io.pqax.fabric.internal.model.SemanticModel;
import io.pqax.fabric.internal.model.SemanticModel.DirectLakeTable;
import io.pqax.fabric.internal.model.SemanticModel.SourceColumn;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.ColumnBindingFields;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.ModelBindingFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableBindingFields;
import io.pqax.format.fields.labels.IssueCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Writes the bindings of the models that read a collected item. Other models get no row. */
public record Bindings(CollectedItems collected, ItemGraph graph, Notes notes) {
    public void addTo(RowSet summary, List<PlacedModel> models) {
        if (models.isEmpty()) {
            return;
        }
        Map<Long, Map<String, Long>> columns = columnsByTable(summary);
        Map<Long, Long> originals = originalsOfShortcuts(summary);
        for (PlacedModel model : models) {
            ModelReads reads = new ModelReads(model, collected, graph);
            List<Long> partlyKnown = reads.partlyKnownItems().stream()
                    .flatMap(item -> collected.find(item).stream())
                    .map(item -> item.source().id())
                    .sorted()
                    .toList();
            boolean readsAny = !reads.tables().isEmpty() || !partlyKnown.isEmpty();
            note(model, reads, readsAny);
            if (!readsAny) {
                continue;
            }
            long modelId = addModel(summary, model)
                    .set(ModelBindingFields.PARTLY_KNOWN_SOURCES, partlyKnown.isEmpty() ? null : partlyKnown)
                    .id();
            for (BoundTable bound : reads.tables()) {
                long table = originals.getOrDefault(bound.storedId(), bound.storedId());
                addTable(summary, modelId, bound.modelTable(), table, columns.getOrDefault(table, Map.of()));
            }
        }
    }

    private void note(PlacedModel model, ModelReads reads, boolean readsAny) {
        if (model.definition() == null && readsAny) {
            notes.add(Missing.DEFINITION, model.name(), String.valueOf(model.problem()));
        } else if (reads.isMatchedByTables()) {
            notes.add(
                    Missing.MODEL_ITEM,
                    model.name(),
                    "A model whose ids cannot be matched is bound to the one item that has most of its tables.");
        } else if (model.isFromFile() && !readsAny) {
            notes.add(Missing.MODEL_ITEM, model.name(), "A model that reads no table of this source is not bound.");
        }
    }

    private Row addModel(RowSet summary, PlacedModel model) {
        Row row = summary.add(ModelBindingFields.SCHEMA)
                .set(ModelBindingFields.MODEL_NAME, model.name())
                .set(ModelBindingFields.CAPACITY_ID, model.capacityId())
                .set(ModelBindingFields.SKU, model.sku());
        FabricItem item = model.item();
        if (item != null) {
            row.set(ModelBindingFields.SERVER_NAME, graph.workspaceName(item.workspaceId()))
                    .set(ModelBindingFields.MODEL_ID, item.id())
                    .set(ModelBindingFields.WORKSPACE_ID, item.workspaceId());
        }
        SemanticModel definition = model.definition();
        if (definition != null) {
            row.set(ModelBindingFields.TABLE_COUNT, definition.tables().size());
            definition.tables().stream()
                    .map(DirectLakeTable::item)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(address -> row.set(
                            ModelBindingFields.DIRECT_LAKE_ON, address.route().label()));
        }
        return row;
    }

    private static void addTable(
            RowSet summary, long modelId, DirectLakeTable modelTable, long table, Map<String, Long> columns) {
        long binding = summary.add(TableBindingFields.SCHEMA)
                .set(TableBindingFields.MODEL_BINDING, modelId)
                .set(TableBindingFields.MODEL_TABLE, modelTable.name())
                .set(TableBindingFields.TABLE, table)
                .id();
        for (SourceColumn column : modelTable.columns()) {
            Long stored = columns.get(column.storedName());
            if (stored != null) {
                summary.add(ColumnBindingFields.SCHEMA)
                        .set(ColumnBindingFields.TABLE_BINDING, binding)
                        .set(ColumnBindingFields.MODEL_COLUMN, column.modelName())
                        .set(ColumnBindingFields.COLUMN, stored);
            }
        }
    }

    /** Delta allows no two columns whose names differ only in case. */
    private static Map<Long, Map<String, Long>> columnsByTable(RowSet summary) {
        Map<Long, Map<String, Long>> columns = new HashMap<>();
        for (Row column : summary.rows(ColumnFields.SCHEMA)) {
            columns.computeIfAbsent(
                            column.get(ColumnFields.TABLE), first -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER))
                    .putIfAbsent(column.getOr(ColumnFields.NAME, ""), column.id());
        }
        return columns;
    }

    /** A shortcut to a table of the same footprint has no columns of its own, only an issue that names that table. */
    private Map<Long, Long> originalsOfShortcuts(RowSet summary) {
        Map<String, Long> tablesByPath = new HashMap<>();
        for (CollectedItem item : collected.all()) {
            String name = item.source().getOr(SourceFields.NAME, "");
            item.tables().forEach((path, table) -> tablesByPath.put(name + "/" + path, table.id()));
        }
        Map<Long, Long> originals = new HashMap<>();
        for (Row issue : summary.rows(IssueFields.SCHEMA)) {
            Long original = tablesByPath.get(issue.get(IssueFields.PATH));
            if (original != null && IssueCode.SHORTCUT_NOT_COUNTED.label().equals(issue.get(IssueFields.CODE))) {
                originals.put(issue.get(IssueFields.TABLE), original);
            }
        }
        return originals;
    }
}
