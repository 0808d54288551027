package io.pqax.table.internal.parquet;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column chunk, with the fields of {@code columnChunks}. A number that the footer does not give is {@code UNKNOWN}.
 *
 * @param encodings sorted; chunks with equal encodings share one list
 * @param fellBack whether it has a dictionary and data pages that do not use it; null if the footer does not tell
 */
public record Chunk(
        String codec,
        List<String> encodings,
        long valueCount,
        long nullCount,
        long compressedSize,
        long uncompressedSize,
        boolean hasDictionary,
        @Nullable Boolean fellBack,
        long dictionaryPageSize,
        long dataPageCount,
        long dictionaryEncodedPageCount,
        long unencodedByteArrayDataBytes,
        long bloomFilterSize,
        long distinctCount,
        long dictionaryEntryCount,
        @Nullable String minValue,
        @Nullable String maxValue) {}
