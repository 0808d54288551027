package io.pqax.table.internal;

import io.pqax.format.fields.IssueCode;
import io.pqax.storage.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * A problem that a collection goes on after.
 *
 * @param path the file concerned, relative to the table; it is masked before it is written
 * @param message the cause and the way out. It is not masked, so it holds no path, data value or token.
 */
public record Issue(IssueCode code, @Nullable String path, String message) {
    /** The code, unless the failure was a denial. */
    public static IssueCode unlessDenied(IssueCode code, Exception failure) {
        return failure instanceof StorageException storage && storage.isDenied() ? IssueCode.ACCESS_DENIED : code;
    }
}
