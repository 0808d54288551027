package io.pqax.functions.settings;

/** A setting or a request body that cannot be used. The message names the field and quotes no value. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String field, String problem) {
        super(field + " " + problem);
    }
}
