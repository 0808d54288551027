package io.pqax.export;

import io.pqax.PqaxException;

/** The destination holds something that the export cannot add to. Nothing was written, and a retry will not help. */
public final class LayoutException extends PqaxException {
    private static final long serialVersionUID = 1;

    private final String path;
    private final String reason;

    public LayoutException(String path, String reason) {
        super(path + " " + reason);
        this.path = path;
        this.reason = reason;
    }

    /** The message, with the file named below the folder as the user wrote it. */
    public String describeIn(String folder) {
        return folder + (folder.endsWith("/") ? "" : "/") + path + " " + reason;
    }
}
