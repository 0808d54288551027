package io.pqax.storage;

import io.pqax.PqaxException;
import org.jspecify.annotations.Nullable;

/**
 * A request that failed for good. The message gives the cause and holds no file path, token or URL: a path can hold a
 * partition value, so the caller, which can mask it, names the file.
 */
public final class StorageException extends PqaxException {
    private static final long serialVersionUID = 1;

    public enum Reason {
        MISSING,
        DENIED,
        OUT_OF_RANGE,
        FAILED
    }

    private final Reason reason;

    public StorageException(Reason reason, String message) {
        this(reason, message, null);
    }

    /** The cause is logged with the exception, so it too must hold no path. */
    public StorageException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    public boolean isMissing() {
        return reason == Reason.MISSING;
    }

    public boolean isDenied() {
        return reason == Reason.DENIED;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
