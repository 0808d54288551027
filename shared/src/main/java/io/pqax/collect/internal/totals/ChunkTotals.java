package io.pqax.collect.internal.totals;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.plus;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.table.internal.parquet.Chunk;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Totals over the chunks of one leaf, which merge into those of its column. */
final class ChunkTotals {
    /** What a table format may have estimated, and footers now replace. */
    static final List<Field<Long>> REPLACED = List.of(
            ColumnFields.COMPRESSED_SIZE,
            ColumnFields.UNCOMPRESSED_SIZE,
            ColumnFields.VALUE_COUNT,
            ColumnFields.NULL_COUNT);

    private final Set<String> codecs = new TreeSet<>();
    private final Set<String> encodings = new TreeSet<>();
    private @Nullable Chunk previous;
    private boolean holdsByteArrays;
    private long chunks;
    private long compressedSize;
    private long uncompressedSize;
    private long values;
    private long nulls;
    private long dictionaryChunks;
    private long dictionaryPageSize;
    private long fallbackChunks;
    private long fallbackSize;
    private long noCodecSize;
    private long unencodedBytes;
    private long largestDistinctCount = UNKNOWN;

    ChunkTotals(boolean holdsByteArrays) {
        this.holdsByteArrays = holdsByteArrays;
    }

    @SuppressWarnings("ReferenceEquality") // The decoder shares equal names and lists; a miss only costs time.
    void add(Chunk chunk) {
        if (previous == null || previous.codec() != chunk.codec() || previous.encodings() != chunk.encodings()) {
            codecs.add(chunk.codec());
            encodings.addAll(chunk.encodings());
            previous = chunk;
        }
        chunks++;
        compressedSize = plus(compressedSize, chunk.compressedSize());
        uncompressedSize = plus(uncompressedSize, chunk.uncompressedSize());
        values = plus(values, chunk.valueCount());
        nulls = plus(nulls, chunk.nullCount());
        largestDistinctCount = Math.max(largestDistinctCount, chunk.distinctCount());
        if (holdsByteArrays) {
            unencodedBytes = plus(unencodedBytes, chunk.unencodedByteArrayDataBytes());
        }
        if (chunk.codec().equals("UNCOMPRESSED")) {
            noCodecSize = plus(noCodecSize, chunk.compressedSize());
        }
        if (chunk.hasDictionary()) {
            dictionaryChunks++;
            dictionaryPageSize = plus(dictionaryPageSize, chunk.dictionaryPageSize());
            Boolean fellBack = chunk.fellBack();
            if (fellBack == null || fellBack) {
                fallbackChunks = plus(fallbackChunks, fellBack == null ? UNKNOWN : 1);
                fallbackSize = plus(fallbackSize, fellBack == null ? UNKNOWN : chunk.compressedSize());
            }
        }
    }

    void merge(ChunkTotals leaf) {
        codecs.addAll(leaf.codecs);
        encodings.addAll(leaf.encodings);
        holdsByteArrays |= leaf.holdsByteArrays;
        chunks += leaf.chunks;
        compressedSize = plus(compressedSize, leaf.compressedSize);
        uncompressedSize = plus(uncompressedSize, leaf.uncompressedSize);
        values = plus(values, leaf.values);
        nulls = plus(nulls, leaf.nulls);
        dictionaryChunks += leaf.dictionaryChunks;
        dictionaryPageSize = plus(dictionaryPageSize, leaf.dictionaryPageSize);
        fallbackChunks = plus(fallbackChunks, leaf.fallbackChunks);
        fallbackSize = plus(fallbackSize, leaf.fallbackSize);
        noCodecSize = plus(noCodecSize, leaf.noCodecSize);
        unencodedBytes = plus(unencodedBytes, leaf.unencodedBytes);
        largestDistinctCount = Math.max(largestDistinctCount, leaf.largestDistinctCount);
    }

    long chunks() {
        return chunks;
    }

    long compressedSize() {
        return compressedSize;
    }

    long uncompressedSize() {
        return uncompressedSize;
    }

    void writeTo(Row column) {
        column.set(ColumnFields.COMPRESSED_SIZE, compressedSize)
                .set(ColumnFields.UNCOMPRESSED_SIZE, uncompressedSize)
                .set(ColumnFields.VALUE_COUNT, values)
                .set(ColumnFields.NULL_COUNT, nulls)
                .set(ColumnFields.CHUNK_COUNT, chunks)
                .set(ColumnFields.DICTIONARY_CHUNK_COUNT, dictionaryChunks)
                .set(ColumnFields.FALLBACK_CHUNK_COUNT, fallbackChunks)
                .set(ColumnFields.DICTIONARY_PAGE_SIZE, dictionaryPageSize)
                .set(ColumnFields.UNENCODED_BYTE_ARRAY_DATA_BYTES, holdsByteArrays ? unencodedBytes : UNKNOWN)
                .set(ColumnFields.CODECS, List.copyOf(codecs))
                .set(ColumnFields.ENCODINGS, List.copyOf(encodings))
                .set(ColumnFields.LARGEST_CHUNK_DISTINCT_COUNT, largestDistinctCount)
                .set(ColumnFields.FALLBACK_SIZE, fallbackSize)
                .set(ColumnFields.NO_CODEC_SIZE, noCodecSize);
    }
}
