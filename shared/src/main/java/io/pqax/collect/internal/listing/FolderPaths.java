package io.pqax.collect.internal.listing;

import java.util.List;

/** Relative paths with {@code /} between names. The empty path is the folder that they are relative to. */
public final class FolderPaths {
    private FolderPaths() {}

    public static String join(String folder, String path) {
        return folder.isEmpty() ? path : path.isEmpty() ? folder : folder + "/" + path;
    }

    public static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    public static List<String> segments(String path) {
        return path.isEmpty() ? List.of() : List.of(path.split("/", -1));
    }

    public static boolean isAtOrBelow(String folder, String path) {
        return folder.isEmpty()
                || (path.startsWith(folder)
                        && (path.length() == folder.length() || path.charAt(folder.length()) == '/'));
    }

    /** The rest of a path that is at or below the folder. */
    public static String relative(String folder, String path) {
        return folder.isEmpty() ? path : path.substring(Math.min(path.length(), folder.length() + 1));
    }
}
