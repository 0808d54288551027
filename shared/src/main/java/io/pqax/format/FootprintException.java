package io.pqax.format;

/** A file that is refused as a footprint, or a part of one that is broken. The message never quotes its content. */
public final class FootprintException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public FootprintException(String message) {
        super(message);
    }
}
