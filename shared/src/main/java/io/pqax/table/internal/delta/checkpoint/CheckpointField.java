package io.pqax.table.internal.delta.checkpoint;

import io.pqax.table.internal.delta.actions.LogException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * A field of a checkpoint's schema, cut down to the columns that we read.
 *
 * @param definition the definition level at which it is present
 * @param entryDefinition the level at which the list or map around it has an entry; 0 outside any
 * @param ordinal for a leaf, the position of its chunk in a row group
 * @param type null for a group
 */
record CheckpointField(
        Map<String, CheckpointField> children,
        int definition,
        int repetition,
        int entryDefinition,
        int ordinal,
        @Nullable Type type) {

    private static final int MAX_DEPTH = 300;

    private static final Map<String, Set<String>> PROJECTION = Map.of(
            "add",
            Set.of(
                    "path",
                    "partitionValues",
                    "size",
                    "modificationTime",
                    "stats",
                    "stats_parsed",
                    "tags",
                    "deletionVector",
                    "clusteringProvider"),
            "remove",
            Set.of("path", "size", "deletionTimestamp", "deletionVector"),
            "metaData",
            Set.of("id", "description", "schemaString", "partitionColumns", "configuration", "createdTime"),
            "protocol",
            Set.of("minReaderVersion", "minWriterVersion", "readerFeatures", "writerFeatures"),
            "domainMetadata",
            Set.of("domain", "configuration", "removed"),
            "sidecar",
            Set.of("path"));

    static CheckpointField root(List<SchemaElement> schema) {
        Iterator<SchemaElement> elements = schema.iterator();
        CheckpointField root = new CheckpointField(new LinkedHashMap<>(), 0, 0, 0, 0, null);
        root.addChildren(elements.next(), elements, new ArrayList<>(), 0);
        return root;
    }

    List<CheckpointField> leaves() {
        List<CheckpointField> leaves = new ArrayList<>();
        addLeaves(leaves);
        return leaves;
    }

    private void addLeaves(List<CheckpointField> leaves) {
        if (type != null) {
            leaves.add(this);
        }
        for (CheckpointField child : children.values()) {
            child.addLeaves(leaves);
        }
    }

    /** Returns the ordinal of the first leaf after this group. */
    private int addChildren(SchemaElement group, Iterator<SchemaElement> elements, List<String> path, int firstLeaf) {
        if (path.size() > MAX_DEPTH) {
            throw new LogException("Its schema is nested more than " + MAX_DEPTH + " deep.");
        }
        int nextLeaf = firstLeaf;
        for (int left = group.num_children; left > 0; left--) {
            SchemaElement element = elements.next();
            boolean isRepeated = element.repetition_type == FieldRepetitionType.REPEATED;
            int level = definition + (element.repetition_type == FieldRepetitionType.REQUIRED ? 0 : 1);
            Type leafType = element.num_children > 0 ? null : element.type;
            CheckpointField child = new CheckpointField(
                    leafType == null ? new LinkedHashMap<>() : Map.of(),
                    level,
                    repetition + (isRepeated ? 1 : 0),
                    isRepeated ? level : entryDefinition,
                    nextLeaf,
                    leafType);
            path.add(element.name);
            nextLeaf = leafType == null ? child.addChildren(element, elements, path, nextLeaf) : nextLeaf + 1;
            if (leafType == null ? !child.children.isEmpty() : isProjected(path)) {
                children.put(element.name, child);
            }
            path.remove(path.size() - 1);
        }
        return nextLeaf;
    }

    private static boolean isProjected(List<String> path) {
        if (path.size() < 2 || !PROJECTION.getOrDefault(path.get(0), Set.of()).contains(path.get(1))) {
            return false;
        }
        return !path.get(1).equals("stats_parsed")
                || (path.size() == 3 && path.get(2).equals("numRecords"))
                || (path.size() == 4 && path.get(2).equals("nullCount"));
    }
}
