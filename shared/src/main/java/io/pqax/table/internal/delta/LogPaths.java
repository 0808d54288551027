package io.pqax.table.internal.delta;

import io.pqax.storage.internal.Locations;
import org.jspecify.annotations.Nullable;

/** Tells where a log's decoded paths lead: into the table or elsewhere. */
final class LogPaths {
    private LogPaths() {}

    /** Whether a decoded path is already relative and normal, as nearly all are. */
    static boolean isPlain(String path) {
        if (path.isEmpty() || path.startsWith("file:")) {
            return false;
        }
        // Only an empty name, "." and ".." need work, and the "//" of a URL holds an empty name.
        int start = 0;
        do {
            if (start == path.length() || path.charAt(start) == '/' || path.charAt(start) == '.') {
                return false;
            }
            start = path.indexOf('/', start) + 1;
        } while (start > 0);
        return true;
    }

    /** The absolute form of a decoded path. A local path loses its {@code file:}, so that it has one spelling. */
    static String absolute(String table, String path) {
        if (path.regionMatches(true, 0, "file:/", 0, 6)) {
            return path.replaceFirst("^.{5}(//localhost(?=/))?/+", "/");
        }
        if (Locations.isUrl(path)) {
            return path;
        }
        if (!path.startsWith("/")) {
            return table + "/" + path;
        }
        int rootEnd = Locations.isUrl(table) ? (table + "/").indexOf('/', table.indexOf("://") + 3) : 0;
        return table.substring(0, rootEnd) + path;
    }

    /** The normal path below the table; null if it lies elsewhere. */
    static @Nullable String relative(String table, String path) {
        return isPlain(path) ? path : Locations.relativize(table, absolute(table, path));
    }
}
