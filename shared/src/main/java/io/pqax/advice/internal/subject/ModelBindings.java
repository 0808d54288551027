package io.pqax.advice.internal.subject;

import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.ColumnBindingFields;
import io.pqax.format.fields.ModelBindingFields;
import io.pqax.format.fields.TableBindingFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.Measures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which semantic models read which tables and columns of a footprint. */
final class ModelBindings {
    private final List<AdvisedModel> models = new ArrayList<>();
    private final Map<Long, List<AdvisedModel>> byTable = new HashMap<>();
    private final Map<Long, List<AdvisedModel>> byPartlyKnownItem = new HashMap<>();
    private final Set<Long> readColumns = new HashSet<>();
    private final Set<Long> tablesWithUnknownColumns = new HashSet<>();

    ModelBindings(AdvisedSource source, RowSet summary, Map<Long, AdvisedTable> tables) {
        Map<Long, List<Row>> bindings =
                Measures.group(summary.rows(TableBindingFields.SCHEMA), TableBindingFields.MODEL_BINDING);
        Map<Long, List<Row>> columns =
                Measures.group(summary.rows(ColumnBindingFields.SCHEMA), ColumnBindingFields.TABLE_BINDING);
        for (Row row : summary.rows(ModelBindingFields.SCHEMA)) {
            Set<AdvisedTable> bound = new LinkedHashSet<>();
            for (Row binding : bindings.getOrDefault(row.id(), List.of())) {
                long tableId = binding.getLong(TableBindingFields.TABLE);
                Optional.ofNullable(tables.get(tableId)).ifPresent(bound::add);
                if (!columns.containsKey(binding.id())) {
                    tablesWithUnknownColumns.add(tableId);
                }
            }
            add(new AdvisedModel(source, row, List.copyOf(bound), source.links().modelHere(row)));
        }
        summary.rows(ColumnBindingFields.SCHEMA)
                .forEach(column -> readColumns.add(column.getLong(ColumnBindingFields.COLUMN)));
    }

    List<AdvisedModel> models() {
        return models;
    }

    List<AdvisedModel> readersOf(AdvisedTable table) {
        return byTable.getOrDefault(table.facts().id(), List.of());
    }

    List<AdvisedModel> possibleReadersOf(AdvisedTable table) {
        return byPartlyKnownItem.getOrDefault(table.facts().getLong(TableFields.SOURCE), List.of());
    }

    boolean areColumnsKnown(AdvisedTable table) {
        return possibleReadersOf(table).isEmpty()
                && !tablesWithUnknownColumns.contains(table.facts().id());
    }

    boolean isRead(MeasuredColumn column) {
        return readColumns.contains(column.row().id());
    }

    private void add(AdvisedModel model) {
        models.add(model);
        for (AdvisedTable table : model.tables()) {
            byTable.computeIfAbsent(table.facts().id(), id -> new ArrayList<>()).add(model);
        }
        for (long item : model.partlyKnownItems()) {
            byPartlyKnownItem.computeIfAbsent(item, id -> new ArrayList<>()).add(model);
        }
    }
}
