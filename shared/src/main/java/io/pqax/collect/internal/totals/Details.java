package io.pqax.collect.internal.totals;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.work.RowsCodec;
import io.pqax.format.Depth;
import io.pqax.format.RowSet;
import io.pqax.format.Rows;
import io.pqax.format.fields.ChunkFields;
import io.pqax.format.fields.RowGroupFields;
import io.pqax.table.internal.parquet.Chunk;
import io.pqax.table.internal.parquet.RowGroup;
import java.util.List;
import java.util.function.Consumer;

/** Takes a table's detail rows, as far as the depth keeps them, and passes them on in pieces of bounded size. */
final class Details {
    /** About 2 MB of heap in column chunks, for each table that is being worked on. */
    private static final int ROWS_PER_PIECE = 16_000;

    private final CollectOptions options;
    private final Consumer<byte[]> store;
    private RowSet piece = new RowSet();
    private int rowsInPiece;
    private long rowGroups;
    private long chunks;

    /** @param store takes each piece */
    Details(CollectOptions options, Consumer<byte[]> store) {
        this.options = options;
        this.store = store;
    }

    /** Adds files, partitions, delete files or commits. */
    void add(Rows rows) {
        if (options.depth().keeps(Depth.FILES)) {
            piece.rows(rows.schema()).append(rows, 0, rows.size());
            count(rows.size());
        }
    }

    void addRowGroups(long file, List<RowGroup> groups, long firstLeafId) {
        if (!options.depth().keeps(Depth.ROW_GROUPS)) {
            return;
        }
        for (int ordinal = 0; ordinal < groups.size(); ordinal++) {
            RowGroup group = groups.get(ordinal);
            piece.add(RowGroupFields.SCHEMA)
                    .set(RowGroupFields.ID, ++rowGroups)
                    .set(RowGroupFields.FILE, file)
                    .set(RowGroupFields.ORDINAL, ordinal)
                    .set(RowGroupFields.ROW_COUNT, group.rowCount())
                    .set(RowGroupFields.UNCOMPRESSED_SIZE, group.uncompressedSize())
                    .set(RowGroupFields.COMPRESSED_SIZE, group.compressedSize());
            count(1);
            if (options.depth().keeps(Depth.COLUMN_CHUNKS)) {
                addChunks(group.chunks(), firstLeafId);
            }
        }
    }

    long chunkCount() {
        return chunks;
    }

    /** Passes on what is left. */
    void finish() {
        if (rowsInPiece > 0) {
            store.accept(RowsCodec.encode(piece));
        }
    }

    private void addChunks(List<Chunk> group, long firstLeafId) {
        chunks += group.size();
        if (!options.allows(chunks)) {
            // This table alone is over the budget, so assembly will drop all its chunks.
            return;
        }
        Rows rows = piece.rows(ChunkFields.SCHEMA);
        int first = rows.grow(group.size());
        for (int leaf = 0; leaf < group.size(); leaf++) {
            Chunk chunk = group.get(leaf);
            int row = first + leaf;
            rows.set(row, ChunkFields.ROW_GROUP, rowGroups);
            rows.set(row, ChunkFields.PHYSICAL_COLUMN, firstLeafId + leaf);
            rows.set(row, ChunkFields.CODEC, chunk.codec());
            rows.set(row, ChunkFields.ENCODINGS, chunk.encodings());
            rows.set(row, ChunkFields.VALUE_COUNT, chunk.valueCount());
            rows.set(row, ChunkFields.NULL_COUNT, chunk.nullCount());
            rows.set(row, ChunkFields.COMPRESSED_SIZE, chunk.compressedSize());
            rows.set(row, ChunkFields.UNCOMPRESSED_SIZE, chunk.uncompressedSize());
            rows.set(row, ChunkFields.HAS_DICTIONARY_PAGE, chunk.hasDictionary());
            rows.set(row, ChunkFields.DICTIONARY_PAGE_SIZE, chunk.dictionaryPageSize());
            rows.set(row, ChunkFields.DATA_PAGE_COUNT, chunk.dataPageCount());
            rows.set(row, ChunkFields.DICTIONARY_ENCODED_PAGE_COUNT, chunk.dictionaryEncodedPageCount());
            rows.set(row, ChunkFields.UNENCODED_BYTE_ARRAY_DATA_BYTES, chunk.unencodedByteArrayDataBytes());
            rows.set(row, ChunkFields.BLOOM_FILTER_SIZE, chunk.bloomFilterSize());
            rows.set(row, ChunkFields.MIN_VALUE, chunk.minValue());
            rows.set(row, ChunkFields.MAX_VALUE, chunk.maxValue());
            rows.set(row, ChunkFields.DISTINCT_COUNT, chunk.distinctCount());
            rows.set(row, ChunkFields.DICTIONARY_ENTRY_COUNT, chunk.dictionaryEntryCount());
        }
        count(group.size());
    }

    private void count(int rows) {
        rowsInPiece += rows;
        if (rowsInPiece >= ROWS_PER_PIECE) {
            flush();
        }
    }

    private void flush() {
        store.accept(RowsCodec.encode(piece));
        int lastChunks = piece.rows(ChunkFields.SCHEMA).size();
        piece = new RowSet();
        piece.put(new Rows(ChunkFields.SCHEMA, lastChunks + lastChunks / 8));
        rowsInPiece = 0;
    }
}
