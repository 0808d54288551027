package io.pqax.fabric.internal.model;

import io.pqax.fabric.internal.model.Definition.Expression;
import io.pqax.fabric.internal.model.Definition.ModelColumn;
import io.pqax.fabric.internal.model.Definition.ModelPartition;
import io.pqax.fabric.internal.model.Definition.ModelTable;
import io.pqax.fabric.internal.model.Definition.PartitionSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a model from its TMDL files. Any file may declare anything, and one table may be spread over several. */
public final class Tmdl {
    private final Map<String, ModelTable> tables = new LinkedHashMap<>();
    private final List<Expression> expressions = new ArrayList<>();
    private String defaultMode = "";

    private Tmdl() {}

    /** Reads the files, or throws a {@link ModelException}. */
    public static SemanticModel read(String name, List<byte[]> files) {
        Tmdl model = new Tmdl();
        files.forEach(file -> model.add(TmdlNode.parse(ModelText.decode(file))));
        if (model.tables.isEmpty()) {
            throw new ModelException("Its TMDL files declare no table.");
        }
        return new Definition(model.defaultMode, List.copyOf(model.tables.values()), model.expressions).toModel(name);
    }

    private void add(TmdlNode file) {
        Deque<TmdlNode> unseen = new ArrayDeque<>(file.children());
        while (!unseen.isEmpty()) {
            TmdlNode node = unseen.remove();
            switch (node.keyword()) {
                case "createorreplace", "database", "model" -> unseen.addAll(node.children());
                case "defaultmode" -> defaultMode = node.text();
                case "expression" -> expressions.add(new Expression(node.name(), List.of(node.text())));
                case "table" -> addTable(node);
                default -> {}
            }
        }
    }

    private void addTable(TmdlNode node) {
        ModelTable table =
                tables.computeIfAbsent(node.name(), name -> new ModelTable(name, new ArrayList<>(), new ArrayList<>()));
        for (TmdlNode column : node.all("column")) {
            String type = column.value() == null ? column.property("type") : "calculated";
            table.columns().add(new ModelColumn(column.name(), type, column.property("sourceColumn")));
        }
        for (TmdlNode partition : node.all("partition")) {
            for (TmdlNode source : partition.all("source")) {
                table.partitions().add(new ModelPartition(partition.property("mode"), sourceOf(partition, source)));
            }
        }
    }

    private static PartitionSource sourceOf(TmdlNode partition, TmdlNode source) {
        return new PartitionSource(
                partition.text(),
                source.property("entityName"),
                source.property("schemaName"),
                TmdlNode.unquote(source.property("expressionSource"), "'"),
                List.of(source.text()));
    }
}
