package io.pqax.internal;

import io.pqax.PqaxException;

/** A setting or a request body that cannot be used. The message names the field and quotes no value. */
public final class InputException extends PqaxException {
    private static final long serialVersionUID = 1;

    public InputException(String field, String problem) {
        super(field + " " + problem);
    }
}
