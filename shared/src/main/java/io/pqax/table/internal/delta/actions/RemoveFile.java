package io.pqax.table.internal.delta.actions;

import org.jspecify.annotations.Nullable;

/** A {@code remove} action. Its time is as logged, however unlikely, because VACUUM takes it so. */
public record RemoveFile(
        String path, long size, long removedAt, @Nullable DeletionVector vector) implements FileAction {

    static RemoveFile of(String path, Struct remove) {
        return new RemoveFile(
                path, remove.count("size"), remove.number("deletionTimestamp"), DeletionVector.findIn(remove));
    }
}
