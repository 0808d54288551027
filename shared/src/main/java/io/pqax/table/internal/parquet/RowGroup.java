package io.pqax.table.internal.parquet;

import java.util.List;

/** A row group, with the fields of {@code rowGroups} and one chunk for each leaf of the schema, in its order. */
public record RowGroup(long rowCount, long uncompressedSize, long compressedSize, List<Chunk> chunks) {}
