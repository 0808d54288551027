package io.pqax.table.internal.folder;

import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.PartitionFieldFields;
import io.pqax.format.fields.PartitionSpecFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.storage.internal.Uris;
import io.pqax.table.internal.Partition;
import io.pqax.table.internal.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds partitions in the {@code column=value} folders of paths, and writes their specs and columns into a snapshot.
 * Plain folders above those, as in {@code 2026/05/30}, are values without a column.
 * Where paths disagree on the columns, each layout is a spec of its own, and that of the newest file is the default.
 */
final class HivePartitions {
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

    /** With its depth, names the field of a folder that is only a value, such as a date. No column's name has it. */
    private static final String BARE_LEVEL = "folder/";

    private final Snapshot snapshot;
    private final Map<String, Partition> byFolder = new HashMap<>();
    private final Map<Partition, Partition> shared = new HashMap<>();
    private final Map<List<String>, Long> specs = new LinkedHashMap<>();
    private final Map<String, InferredType> columns = new LinkedHashMap<>();

    HivePartitions(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    /** The partition of each file; all null if no path has one. */
    List<@Nullable Partition> assign(List<Entry> oldestFirst) {
        List<@Nullable Partition> partitions = new ArrayList<>(Collections.nCopies(oldestFirst.size(), null));
        for (int index = oldestFirst.size() - 1; index >= 0; index--) {
            String path = oldestFirst.get(index).path();
            String folder = path.substring(0, path.lastIndexOf('/') + 1);
            partitions.set(index, byFolder.computeIfAbsent(folder, unused -> parse(folder, path)));
        }
        if (specs.keySet().stream().allMatch(List::isEmpty)) {
            Collections.fill(partitions, null);
        } else {
            addSpecs(addColumns());
        }
        return partitions;
    }

    private Partition parse(String folder, String path) {
        List<String> names = new ArrayList<>();
        List<@Nullable String> values = new ArrayList<>();
        int bareLevels = 0;
        for (String segment : folder.split("/", -1)) {
            if (!segment.isEmpty() && names.size() == bareLevels && !DataFolder.isPartitionFolder(segment)) {
                names.add(BARE_LEVEL + ++bareLevels);
                values.add(segment);
            } else if (DataFolder.isPartitionFolder(segment)) {
                int equals = segment.indexOf('=');
                String name = Uris.decode(segment.substring(0, equals));
                String text = segment.substring(equals + 1);
                String value = text.isEmpty() || text.equals(NULL_VALUE) ? null : Uris.decode(text);
                names.add(name);
                values.add(value);
                columns.computeIfAbsent(name, unused -> new InferredType()).add(value);
            }
        }
        Long spec = specs.get(names);
        Partition partition = new Partition(spec == null ? addLayout(names, path) : spec, values);
        return shared.computeIfAbsent(partition, first -> first);
    }

    private long addLayout(List<String> names, String path) {

        List<String> named = columnsOf(names);
        boolean isOtherLayout =
                specs.keySet().stream().noneMatch(known -> columnsOf(known).equals(named));
        if (isOtherLayout && (!specs.isEmpty() || Set.copyOf(named).size() < named.size())) {
            snapshot.report(
                    IssueCode.PARTITION_FOLDERS_CONFLICT,
                    path,
                    (specs.isEmpty()
                                    ? "This file's folders name a partition column twice."
                                    : "This file's folders name other partition columns than the newest file's.")
                            + " Engines refuse to read such a folder as one table: move or rewrite these files.");
        }
        specs.put(names, specs.size() + 1L);
        return specs.size();
    }

    private static List<String> columnsOf(List<String> fields) {
        return fields.stream().filter(name -> !name.startsWith(BARE_LEVEL)).toList();
    }

    /** Some writers also store a partition column in the files, which then give its type. Returns ids by name. */
    private Map<String, Long> addColumns() {
        Map<String, Row> stored = new HashMap<>();
        snapshot.rows().rows(ColumnFields.SCHEMA).forEach(row -> stored.put(row.getOr(ColumnFields.NAME, ""), row));
        Map<String, Long> ids = new HashMap<>();
        columns.forEach((name, column) -> {
            Row row = stored.get(name);
            if (row == null) {
                row = snapshot.addChild(ColumnFields.SCHEMA)
                        .set(ColumnFields.NAME, name)
                        .set(ColumnFields.DATA_TYPE, column.text())
                        .set(ColumnFields.IS_NULLABLE, true);
            }
            ids.put(name, row.set(ColumnFields.IS_PARTITION_COLUMN, true).id());
        });
        return ids;
    }

    private void addSpecs(Map<String, Long> columnIds) {
        specs.forEach((names, spec) -> {
            snapshot.addChild(PartitionSpecFields.SCHEMA).set(PartitionSpecFields.IS_DEFAULT, spec == 1);
            for (int position = 0; position < names.size(); position++) {
                Long column = columnIds.get(names.get(position));
                snapshot.rows()
                        .add(PartitionFieldFields.SCHEMA)
                        .set(PartitionFieldFields.PARTITION_SPEC, spec.longValue())
                        .set(PartitionFieldFields.POSITION, position)
                        .set(PartitionFieldFields.NAME, names.get(position))
                        .set(PartitionFieldFields.TRANSFORM, "identity")
                        .set(PartitionFieldFields.SOURCE_COLUMNS, column == null ? null : List.of(column));
            }
        });
    }
}
