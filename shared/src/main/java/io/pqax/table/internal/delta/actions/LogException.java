package io.pqax.table.internal.delta.actions;

/** Part of a log is damaged or past a limit. It has no cause, because parsers quote their input and logs hold data. */
public final class LogException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public LogException(String message) {
        super(message);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
