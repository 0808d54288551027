package io.pqax.format.internal.validate;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Depth;
import io.pqax.format.Field;
import io.pqax.format.Manifest;
import io.pqax.format.Row;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.ChunkFields;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.FileFields;
import io.pqax.format.fields.PhysicalColumnFields;
import io.pqax.format.fields.PhysicalSchemaFields;
import io.pqax.format.fields.RowGroupFields;
import io.pqax.format.fields.TableFields;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A table keeps no detail below its depth, and its totals agree with the detail that it keeps. */
public final class TotalRules {
    private static final Map<TableSchema, List<Field<?>>> INPUTS = Map.of(
            TableFields.SCHEMA,
                    List.of(
                            TableFields.DETAIL_DEPTH,
                            TableFields.FILE_COUNT,
                            TableFields.FILE_SIZE,
                            TableFields.ROW_GROUP_COUNT,
                            TableFields.COMPRESSED_SIZE),
            ColumnFields.SCHEMA, List.of(ColumnFields.TABLE, ColumnFields.COMPRESSED_SIZE),
            PhysicalSchemaFields.SCHEMA, List.of(PhysicalSchemaFields.TABLE),
            PhysicalColumnFields.SCHEMA, List.of(PhysicalColumnFields.PHYSICAL_SCHEMA, PhysicalColumnFields.COLUMN),
            FileFields.SCHEMA, List.of(FileFields.TABLE, FileFields.FILE_SIZE),
            RowGroupFields.SCHEMA, List.of(RowGroupFields.FILE),
            ChunkFields.SCHEMA, List.of(ChunkFields.PHYSICAL_COLUMN, ChunkFields.COMPRESSED_SIZE));

    private final Evidence evidence;
    private final Violations found;

    public TotalRules(Evidence evidence, Violations found) {
        this.evidence = evidence;
        this.found = found;
    }

    /** Whether these rules need the field's values. */
    static boolean reads(TableSchema table, Field<?> field) {
        for (Field<?> input : INPUTS.getOrDefault(table, List.of())) {
            if (input.index() == field.index()) {
                return true;
            }
        }
        return false;
    }

    public void check() {
        if (!evidence.isSound(TableFields.SCHEMA, TableFields.ID)) {
            return;
        }
        if (evidence.isSound(FileFields.SCHEMA, FileFields.ID, FileFields.TABLE)) {
            checkFiles();
            if (evidence.isSound(RowGroupFields.SCHEMA, RowGroupFields.FILE)) {
                checkRowGroups();
            }
        }
        if (evidence.isSound(ChunkFields.SCHEMA, ChunkFields.PHYSICAL_COLUMN)
                && evidence.isSound(PhysicalSchemaFields.SCHEMA, PhysicalSchemaFields.ID, PhysicalSchemaFields.TABLE)
                && evidence.isSound(
                        PhysicalColumnFields.SCHEMA,
                        PhysicalColumnFields.ID,
                        PhysicalColumnFields.PHYSICAL_SCHEMA,
                        PhysicalColumnFields.COLUMN)) {
            checkChunks();
        }
    }

    private void checkFiles() {
        IdMap counts = new IdMap();
        IdMap sizes = new IdMap();
        forEachRow(FileFields.SCHEMA, file -> {
            counts.add(file.getLong(FileFields.TABLE), 1);
            sizes.add(file.getLong(FileFields.TABLE), file.getLong(FileFields.FILE_SIZE));
        });
        checkDepth(Depth.FILES, FileFields.SCHEMA, counts);
        checkTotals(Depth.FILES, TableFields.FILE_COUNT, counts);
        checkTotals(Depth.FILES, TableFields.FILE_SIZE, sizes);
    }

    private void checkRowGroups() {
        IdMap tableOfFile = index(FileFields.SCHEMA, FileFields.TABLE);
        IdMap counts = new IdMap();
        forEachRow(
                RowGroupFields.SCHEMA,
                group -> counts.add(tableOfFile.getOr(group.getLong(RowGroupFields.FILE), UNKNOWN), 1));
        checkDepth(Depth.ROW_GROUPS, RowGroupFields.SCHEMA, counts);
        checkTotals(Depth.ROW_GROUPS, TableFields.ROW_GROUP_COUNT, counts);
    }

    private void checkChunks() {
        IdMap tableOfSchema = index(PhysicalSchemaFields.SCHEMA, PhysicalSchemaFields.TABLE);
        IdMap schemaOfLeaf = index(PhysicalColumnFields.SCHEMA, PhysicalColumnFields.PHYSICAL_SCHEMA);
        IdMap columnOfLeaf = index(PhysicalColumnFields.SCHEMA, PhysicalColumnFields.COLUMN);
        IdMap tableSizes = new IdMap();
        IdMap columnSizes = new IdMap();
        forEachRow(ChunkFields.SCHEMA, chunk -> {
            long leaf = chunk.getLong(ChunkFields.PHYSICAL_COLUMN);
            long size = chunk.getLong(ChunkFields.COMPRESSED_SIZE);
            tableSizes.add(tableOfSchema.getOr(schemaOfLeaf.getOr(leaf, UNKNOWN), UNKNOWN), size);
            columnSizes.add(columnOfLeaf.getOr(leaf, UNKNOWN), size);
        });
        checkDepth(Depth.COLUMN_CHUNKS, ChunkFields.SCHEMA, tableSizes);
        checkTotals(Depth.COLUMN_CHUNKS, TableFields.COMPRESSED_SIZE, tableSizes);
        if (evidence.isSound(ColumnFields.SCHEMA, ColumnFields.ID, ColumnFields.TABLE)) {
            checkColumns(tableSizes, columnSizes);
        }
    }

    private void checkColumns(IdMap tableSizes, IdMap columnSizes) {
        IdMap tablesWithChunks = new IdMap();
        forEachTable((table, depth) -> {
            if (depth.keeps(Depth.COLUMN_CHUNKS) && tableSizes.has(table.id())) {
                tablesWithChunks.put(table.id(), 0);
            }
        });
        forEachRow(ColumnFields.SCHEMA, column -> {
            if (column.id() != UNKNOWN && tablesWithChunks.has(column.getLong(ColumnFields.TABLE))) {
                compare("totals.columnCompressedSize", column, ColumnFields.COMPRESSED_SIZE, columnSizes);
            }
        });
    }

    private void checkDepth(Depth needed, TableSchema detail, IdMap tablesWithRows) {
        forEachTable((table, depth) -> {
            if (!depth.keeps(needed) && tablesWithRows.has(table.id())) {
                found.add(
                        "depth." + detail.name(),
                        "Table " + table.id() + " has such rows, but its depth is " + depth.label() + ".",
                        null,
                        detail.name(),
                        null);
            }
        });
    }

    private void checkTotals(Depth needed, Field<Long> total, IdMap sums) {
        forEachTable((table, depth) -> {
            if (depth.keeps(needed)) {
                compare("totals." + total.name(), table, total, sums);
            }
        });
    }

    private void compare(String code, Row row, Field<Long> total, IdMap sums) {
        found.countCheck();
        long stated = row.getLong(total);
        long sum = sums.getOr(row.id(), 0);
        if (stated != UNKNOWN && sum != UNKNOWN && stated != sum) {
            String message =
                    "The row with id " + row.id() + " states " + stated + ", but its details add up to " + sum + ".";
            found.add(code, message, Manifest.SUMMARY, row.rows().schema().name(), total.name());
        }
    }

    /** From each id of a table to its value of {@code field}. */
    private IdMap index(TableSchema table, Field<Long> field) {
        IdMap values = new IdMap();
        forEachRow(table, row -> {
            if (row.id() != UNKNOWN) {
                values.put(row.id(), row.getLong(field));
            }
        });
        return values;
    }

    private void forEachTable(BiConsumer<Row, Depth> action) {
        forEachRow(TableFields.SCHEMA, table -> {
            String label = table.get(TableFields.DETAIL_DEPTH);
            if (label != null && table.id() != UNKNOWN) {
                action.accept(table, Depth.ofLabel(label));
            }
        });
    }

    private void forEachRow(TableSchema table, Consumer<Row> action) {
        for (Evidence.Slice slice : evidence.slices(table)) {
            for (int row = 0; row < slice.rows().size(); row++) {
                action.accept(slice.rows().row(row));
            }
        }
    }
}
