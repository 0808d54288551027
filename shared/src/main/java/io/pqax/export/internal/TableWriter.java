package io.pqax.export.internal;

import io.pqax.format.Rows;

/** Writes rows of an {@link ExportTable}'s schema to a local file, which is complete once closed. */
public interface TableWriter extends AutoCloseable {
    /** The most rows that callers hand over at a time. */
    int BATCH_SIZE = 16_384;

    void write(Rows batch);

    long rowCount();

    @Override
    void close();
}
