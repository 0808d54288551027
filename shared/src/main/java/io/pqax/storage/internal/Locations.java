package io.pqax.storage.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Compares the many spellings of one place. Neither escapes nor unescapes: callers decode a logged path first. */
public final class Locations {
    private Locations() {}

    /**
     * The path of a file below a table, or null if it is elsewhere. An account is the same under its {@code dfs} and
     * {@code blob} hosts and under {@code abfs(s)}, {@code wasb(s)} and {@code https}; a local path is the same with
     * and without {@code file:}. The table itself gives the empty path.
     */
    public static @Nullable String relativize(String tableLocation, String absoluteUri) {
        List<String> table = segments(tableLocation);
        List<String> file = segments(absoluteUri);
        if (file.size() < table.size() || !file.subList(0, table.size()).equals(table)) {
            return null;
        }
        return String.join("/", file.subList(table.size(), file.size()));
    }

    /** Whether the text starts with a scheme and {@code ://}, as no local path does. */
    public static boolean isUrl(String location) {
        int schemeEnd = location.indexOf("://");
        return schemeEnd > 1 && location.chars().limit(schemeEnd).allMatch(Character::isLetterOrDigit);
    }

    /** Equal for the spellings of one place. The first segment names the storage, and is empty for the local disk. */
    public static List<String> segments(String location) {
        if (location.regionMatches(true, 0, "file:", 0, 5)) {
            return segments("", location.substring(5).replaceFirst("^//localhost/", "/"));
        }
        if (!isUrl(location)) {
            return segments("", location.indexOf(':') == 1 ? location.replace('\\', '/') : location);
        }
        int schemeEnd = location.indexOf("://");
        String scheme = location.substring(0, schemeEnd).toLowerCase(Locale.ROOT);
        String rest = location.substring(schemeEnd + 3) + "/";
        String authority = rest.substring(0, rest.indexOf('/'));
        String path = rest.substring(authority.length());
        return switch (scheme) {
            case "abfs", "abfss", "wasb", "wasbs", "http", "https" -> {
                int at = authority.lastIndexOf('@');
                String host = authority.substring(at + 1).toLowerCase(Locale.ROOT);
                yield segments(host.replace(".blob.", ".dfs."), authority.substring(0, Math.max(at, 0)) + path);
            }
            default -> segments(scheme + "://" + authority, path);
        };
    }

    private static List<String> segments(String storage, String path) {
        List<String> segments = new ArrayList<>(List.of(storage));
        for (String name : path.split("/", -1)) {
            if (name.equals("..") && segments.size() > 1) {
                segments.remove(segments.size() - 1);
            } else if (!name.isEmpty() && !name.equals(".")) {
                segments.add(name);
            }
        }
        return segments;
    }
}
