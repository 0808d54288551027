package io.pqax.collect;

/** A collection that can give no footprint, for a reason that trying again will not mend. */
public final class CollectException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean isSourceEmpty;

    CollectException(String message, boolean isSourceEmpty) {
        super(message);
        this.isSourceEmpty = isSourceEmpty;
    }

    /** True if the source was searched and has no table; false if it could not be searched. */
    public boolean isSourceEmpty() {
        return isSourceEmpty;
    }
}
