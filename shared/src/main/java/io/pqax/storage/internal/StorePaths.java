package io.pqax.storage.internal;

import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;

/** The rules for paths, and the refusals, that all stores share. */
public final class StorePaths {
    private StorePaths() {}

    /** Joins a folder and a path below it, either of which may be empty. */
    public static String below(String folder, String path) {
        String relative = path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
        if (path.startsWith("/") || climbs(relative)) {
            throw outside();
        }
        return folder.isEmpty() || relative.isEmpty() ? folder + relative : folder + "/" + relative;
    }

    public static StorageException outside() {
        return new StorageException(Reason.FAILED, "The path leads out of the folder, so it was not followed.");
    }

    public static StorageException tooShort() {
        return new StorageException(Reason.OUT_OF_RANGE, "The file is shorter than expected.");
    }

    /** Windows and Azure Storage both take a backslash for a slash, and Windows drops spaces that end a name. */
    public static boolean climbs(String path) {
        return path.contains("..") && ("/" + path.replace('\\', '/').replace(" ", "") + "/").contains("/../");
    }
}
