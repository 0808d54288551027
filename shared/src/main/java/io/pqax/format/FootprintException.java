package io.pqax.format;

import io.pqax.PqaxException;

/** A file that is refused as a footprint, or a part of one that is broken. The message never quotes its content. */
public final class FootprintException extends PqaxException {
    private static final long serialVersionUID = 1L;

    private final String code;

    public FootprintException(String code, String message) {
        super(message);
        this.code = code;
    }

    /** The validator's code for the cause, such as {@code json.invalid}. */
    public String code() {
        return code;
    }
}
