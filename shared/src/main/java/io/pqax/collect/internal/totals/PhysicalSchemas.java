package io.pqax.collect.internal.totals;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.plus;

import io.pqax.collect.internal.work.TableDraft;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.PhysicalColumnFields;
import io.pqax.format.fields.PhysicalSchemaFields;
import io.pqax.format.fields.TableFields;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.parquet.FileSchema;
import io.pqax.table.internal.parquet.Leaf;
import io.pqax.table.internal.parquet.SchemaMerge;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;

/** The distinct schemas among a table's footers, with totals for each leaf that end up in the table's columns. */
final class PhysicalSchemas {
    private final TableDraft draft;
    private final List<Seen> seen = new ArrayList<>();
    private final IdentityHashMap<FileSchema, Seen> bySchema = new IdentityHashMap<>();
    private long nextLeafId = 1;

    static final class Seen {
        final long id;
        final long firstLeafId;
        final ChunkTotals[] leaves;
        private final FileSchema schema;
        private long files;
        private long fileSize;
        private long newestFileAt = UNKNOWN;

        private Seen(FileSchema schema, long id, long firstLeafId) {
            this.schema = schema;
            this.id = id;
            this.firstLeafId = firstLeafId;
            this.leaves = schema.leaves().stream()
                    .map(leaf -> new ChunkTotals(leaf.physicalType().equals("BYTE_ARRAY")))
                    .toArray(ChunkTotals[]::new);
        }
    }

    PhysicalSchemas(TableDraft draft) {
        this.draft = draft;
    }

    /** @param schema from a decoder that gives equal schemas as one object */
    Seen addFile(FileSchema schema, long fileSize, long modifiedAt) {
        Seen known = bySchema.get(schema);
        if (known == null) {
            known = new Seen(schema, seen.size() + 1L, nextLeafId);
            nextLeafId += known.leaves.length;
            seen.add(known);
            bySchema.put(schema, known);
        }
        known.files++;
        known.fileSize = plus(known.fileSize, fileSize);
        known.newestFileAt = Math.max(known.newestFileAt, modifiedAt);
        return known;
    }

    /** Writes the physical schemas and columns, the columns' totals and what is stale. */
    void finish() {
        if (draft.columns() == Snapshot.Columns.FROM_FILES) {
            List<FileSchema> newestFirst = seen.stream()
                    .sorted(Comparator.comparingLong((Seen one) -> one.newestFileAt)
                            .thenComparingLong(one -> one.id)
                            .reversed())
                    .map(one -> one.schema)
                    .toList();
            SchemaMerge.addColumns(draft.rows(), newestFirst, draft.issues()::add);
        }
        Rows columns = draft.rows().rows(ColumnFields.SCHEMA);
        ColumnMatcher matcher = new ColumnMatcher(columns);
        ChunkTotals[] totals = new ChunkTotals[columns.size()];
        Arrays.setAll(totals, unused -> new ChunkTotals(false));
        long[] filesWithColumn = new long[columns.size()];
        long staleSize = 0;
        long staleFileSize = 0;
        for (Seen schema : seen) {
            addSchemaRow(schema);
            BitSet stored = new BitSet();
            boolean hasStale = false;
            for (int ordinal = 0; ordinal < schema.leaves.length; ordinal++) {
                Leaf leaf = schema.schema.leaves().get(ordinal);
                long column = matcher.columnOf(leaf);
                addLeafRow(schema, ordinal, column);
                if (column != UNKNOWN) {
                    totals[(int) column - 1].merge(schema.leaves[ordinal]);
                    stored.set((int) column - 1);
                } else if (!draft.hiddenColumns().contains(leaf.path().get(0))) {
                    staleSize = plus(staleSize, schema.leaves[ordinal].compressedSize());
                    hasStale = true;
                }
            }
            stored.stream().forEach(column -> filesWithColumn[column] += schema.files);
            staleFileSize = plus(staleFileSize, hasStale ? schema.fileSize : 0);
        }
        writeColumns(columns, totals, filesWithColumn);
        if (draft.columns() != Snapshot.Columns.UNKNOWN) {
            draft.table().set(TableFields.STALE_COLUMN_SIZE, staleSize).set(TableFields.STALE_FILE_SIZE, staleFileSize);
        }
    }

    private void writeColumns(Rows columns, ChunkTotals[] totals, long[] filesWithColumn) {
        ChunkTotals.REPLACED.forEach(columns::clear);
        long files = seen.stream().mapToLong(schema -> schema.files).sum();
        for (Row column : columns) {
            long filesWith = filesWithColumn[column.index()];
            if (totals[column.index()].chunks() > 0) {
                totals[column.index()].writeTo(column);
            }
            if (filesWith > 0 || !column.getOr(ColumnFields.IS_PARTITION_COLUMN, false)) {
                column.set(ColumnFields.FILE_COUNT_WITHOUT_COLUMN, files - filesWith);
            }
        }
    }

    private void addSchemaRow(Seen schema) {
        draft.rows()
                .add(PhysicalSchemaFields.SCHEMA)
                .set(PhysicalSchemaFields.TABLE, Snapshot.TABLE_ID)
                .set(PhysicalSchemaFields.FILE_COUNT, schema.files);
    }

    private void addLeafRow(Seen schema, int ordinal, long column) {
        Leaf leaf = schema.schema.leaves().get(ordinal);
        ChunkTotals totals = schema.leaves[ordinal];
        draft.rows()
                .add(PhysicalColumnFields.SCHEMA)
                .set(PhysicalColumnFields.PHYSICAL_SCHEMA, schema.id)
                .set(PhysicalColumnFields.ORDINAL, ordinal)
                .set(PhysicalColumnFields.PATH, leaf.path())
                .set(PhysicalColumnFields.PHYSICAL_TYPE, leaf.physicalType())
                .set(PhysicalColumnFields.TYPE_LENGTH, leaf.typeLength())
                .set(PhysicalColumnFields.LOGICAL_TYPE, leaf.logicalType())
                .set(PhysicalColumnFields.REPETITION, leaf.repetition())
                .set(PhysicalColumnFields.FIELD_ID, leaf.fieldId())
                .set(PhysicalColumnFields.COLUMN, column)
                .set(PhysicalColumnFields.COMPRESSED_SIZE, totals.compressedSize())
                .set(PhysicalColumnFields.UNCOMPRESSED_SIZE, totals.uncompressedSize())
                .set(PhysicalColumnFields.CHUNK_COUNT, totals.chunks());
    }
}
