package io.pqax.table.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A live file of deletes, with the fields of {@code deleteFiles}.
 *
 * @param referencedPath the {@link DataFile#path()} of the one file that it applies to, if there is one
 * @param equalityColumns ids of rows in the snapshot's {@code columns}
 */
public record DeleteFile(
        String kind,
        String path,
        String format,
        long size,
        long recordCount,
        @Nullable String referencedPath,
        @Nullable List<Long> equalityColumns,
        @Nullable Partition partition) {}
