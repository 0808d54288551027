package io.pqax.fabric.internal.api;

import io.pqax.PqaxException;

/** A call that Fabric refused or did not answer. The message holds the status and error code, never the answer's text. */
public final class FabricException extends PqaxException {
    private static final long serialVersionUID = 1;

    private final boolean isRefusal;

    private FabricException(String message, boolean isRefusal) {
        super(message);
        this.isRefusal = isRefusal;
    }

    /** Fabric answered, and would answer the same again. */
    public static FabricException refused(String message) {
        return new FabricException(message, true);
    }

    /** No grant for one call would help. The message says what would. */
    static FabricException unavailable(String message) {
        return new FabricException(message, false);
    }

    static FabricException malformed() {
        return unavailable("An answer of Fabric was not of the documented form.");
    }

    public boolean isRefusal() {
        return isRefusal;
    }

    /** The message, followed by {@code grant} if a missing grant can be the cause. */
    public String explainedBy(String grant) {
        return isRefusal ? getMessage() + " " + grant : getMessage();
    }
}
