package io.pqax;

import org.jspecify.annotations.Nullable;

/**
 * A failure that a user can mend. Its message names the cause and the way out, and holds no data value, token or signed
 * URL, so it may be shown as it is. The message of any other exception may not.
 */
public class PqaxException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public PqaxException(String message) {
        super(message);
    }

    public PqaxException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
