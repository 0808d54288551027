package io.pqax.table.internal.parquet;

import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.Rows;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Gives a table that declares no schema the columns of its files, matched by exact name. A column that only some files
 * have is nullable. Where types cannot merge, the newest stands and there is an issue.
 */
public final class SchemaMerge {
    private SchemaMerge() {}

    /**
     * Adds to the {@code columns} rows of one table. Rows that exist keep their ids; partition columns stay as they
     * are, and the others take the merged type.
     */
    public static void addColumns(RowSet rows, List<FileSchema> newestFirst, Consumer<Issue> issues) {
        List<List<FooterColumn>> schemas = newestFirst.stream()
                .map(schema -> SparkTypes.columns(schema.fields()))
                .toList();
        addColumnLists(rows, schemas, issues);
    }

    /** Like {@link #addColumns}, for files of any format. */
    public static void addColumnLists(RowSet rows, List<List<FooterColumn>> newestFirst, Consumer<Issue> issues) {
        Map<String, Merged> merged = new LinkedHashMap<>();
        for (List<FooterColumn> schema : newestFirst) {
            for (FooterColumn column : schema) {
                merged.computeIfAbsent(column.name(), name -> new Merged()).add(column, issues);
            }
        }
        Rows columns = rows.rows(ColumnFields.SCHEMA);
        Map<String, Row> existing = new HashMap<>();
        for (Row row : columns) {
            String name = row.getOr(ColumnFields.NAME, "");
            existing.put(name, row);
            if (!newestFirst.isEmpty() && !merged.containsKey(name) && !isPartition(row)) {
                row.set(ColumnFields.IS_NULLABLE, true);
            }
        }
        // The existing columns came from an earlier file. That file lacks any new column, which is therefore nullable.
        boolean hadStoredColumns = existing.values().stream().anyMatch(row -> !isPartition(row));
        merged.forEach((name, column) -> {
            Row row = existing.containsKey(name) ? existing.get(name) : addRow(columns, name, hadStoredColumns);
            if (!isPartition(row)) {
                boolean isNullable = column.isNullable || column.schemaCount < newestFirst.size();
                row.set(ColumnFields.DATA_TYPE, column.type.text());
                row.set(ColumnFields.IS_NULLABLE, isNullable || row.getOr(ColumnFields.IS_NULLABLE, false));
            }
        });
    }

    private static Row addRow(Rows columns, String name, boolean isNullable) {
        return columns.add()
                .set(ColumnFields.TABLE, Snapshot.TABLE_ID)
                .set(ColumnFields.NAME, name)
                .set(ColumnFields.IS_NULLABLE, isNullable)
                .set(ColumnFields.IS_PARTITION_COLUMN, false);
    }

    private static boolean isPartition(Row column) {
        return column.getOr(ColumnFields.IS_PARTITION_COLUMN, false);
    }

    private static final class Merged {
        private ColumnType type = ColumnType.VOID;
        private boolean isNullable;
        private boolean hasConflict;
        private int schemaCount;

        void add(FooterColumn column, Consumer<Issue> issues) {
            schemaCount++;
            isNullable |= column.isNullable();
            ColumnType both = ColumnType.merge(type, column.type());
            if (both != null) {
                type = both;
            } else if (!hasConflict) {
                hasConflict = true;
                issues.accept(new Issue(
                        IssueCode.SCHEMAS_CONFLICT,
                        null,
                        "The column '" + column.name() + "' is " + type.text() + " in newer files and "
                                + column.type().text() + " in older ones, which cannot be read as one type. Its"
                                + " totals cover both. Rewrite the older files."));
            }
        }
    }
}
