package io.pqax.table.internal;

import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * A problem that a collection goes on after.
 *
 * @param path the file concerned, relative to the table; it is masked before it is written
 * @param message the cause and the way out. It is not masked, so it holds no path, data value or token.
 * @param isPassing whether storage failed in a way that may pass, so that reading the table again can help
 */
public record Issue(IssueCode code, @Nullable String path, String message, boolean isPassing) {
    public Issue(IssueCode code, @Nullable String path, String message) {
        this(code, path, message, false);
    }

    /**
     * The issue for a failure whose message is safe to show. A denial gets its own code.
     *
     * @param subject a sentence on what was lost, which the failure's message follows
     */
    public static Issue of(IssueCode code, @Nullable String path, String subject, RuntimeException failure) {
        return new Issue(
                unlessDenied(code, failure),
                path,
                (subject + " " + failure.getMessage()).strip(),
                failure instanceof StorageException storage && storage.isPassing());
    }

    /** The code, unless the failure was a denial. */
    public static IssueCode unlessDenied(IssueCode code, Exception failure) {
        return failure instanceof StorageException storage && storage.isDenied() ? IssueCode.ACCESS_DENIED : code;
    }
}
