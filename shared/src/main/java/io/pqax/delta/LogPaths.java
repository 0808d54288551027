package io.pqax.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.storage.Locations;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The paths in a log, which are URIs, though not always valid ones. */
public final class LogPaths {
    private static final Pattern PASSWORD = Pattern.compile("://[^/@:]*+:[^/@]*+@");

    private LogPaths() {}

    /** Undoes percent escapes, once. A plus stays a plus, and so does a percent sign that starts no escape. */
    public static String decode(String uri) {
        if (uri.indexOf('%') < 0) {
            return uri;
        }
        byte[] bytes = uri.getBytes(UTF_8);
        int length = 0;
        for (int from = 0; from < bytes.length; from++) {
            byte next = bytes[from];
            if (next == '%'
                    && from + 2 < bytes.length
                    && HexFormat.isHexDigit(bytes[from + 1])
                    && HexFormat.isHexDigit(bytes[from + 2])) {
                next = (byte) (HexFormat.fromHexDigit(bytes[from + 1]) << 4 | HexFormat.fromHexDigit(bytes[from + 2]));
                from += 2;
            }
            bytes[length++] = next;
        }
        return new String(bytes, 0, length, UTF_8);
    }

    /** A URL without its query, which may be a signature, and without a password before its host. */
    public static String withoutSecrets(String uri) {
        if ((uri.indexOf('?') < 0 && uri.indexOf('@') < 0) || !Locations.isUrl(uri)) {
            return uri;
        }
        int query = uri.indexOf('?');
        return PASSWORD.matcher(query < 0 ? uri : uri.substring(0, query)).replaceFirst("://");
    }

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

    static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
