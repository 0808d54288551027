package io.pqax.table.internal.delta.actions;

import org.jspecify.annotations.Nullable;

/** An action on a logical file, which is a path and a deletion vector. */
public sealed interface FileAction permits AddFile, RemoveFile {
    /** As logged: a URI, not yet decoded. */
    String path();

    long size();

    @Nullable
    DeletionVector vector();
}
