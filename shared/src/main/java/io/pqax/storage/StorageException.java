package io.pqax.storage;

import io.pqax.PqaxException;
import org.jspecify.annotations.Nullable;

/**
 * A request that failed after all its tries. The message gives the cause and holds no file path, token or URL: a path
 * can hold a partition value, so the caller, which can mask it, names the file.
 */
public final class StorageException extends PqaxException {
    private static final long serialVersionUID = 1;

    public enum Reason {
        MISSING,
        DENIED,
        OUT_OF_RANGE,
        /** An outage, throttling or a paused capacity. The same request may succeed some minutes later. */
        UNAVAILABLE,
        FAILED
    }

    private final Reason reason;
    private final int status;
    private final String errorCode;

    public StorageException(Reason reason, String message) {
        this(reason, message, null);
    }

    /** The cause is logged with the exception, so it too must hold no path. */
    public StorageException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
        this.status = 0;
        this.errorCode = "";
    }

    /** A server's refusal. */
    public StorageException(Reason reason, String message, int status, String errorCode) {
        super(message);
        this.reason = reason;
        this.status = status;
        this.errorCode = errorCode;
    }

    public Reason reason() {
        return reason;
    }

    /** The HTTP status of the last answer, or 0 if there was none. */
    public int status() {
        return status;
    }

    /** The server's name for the error, such as {@code PathNotFound}, or empty. */
    public String errorCode() {
        return errorCode;
    }

    public boolean isMissing() {
        return reason == Reason.MISSING;
    }

    public boolean isDenied() {
        return reason == Reason.DENIED;
    }

    /** Whether it is worth coming back later. Any other failure lasts until somebody changes something. */
    public boolean isPassing() {
        return reason == Reason.UNAVAILABLE;
    }
}
