package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the properties of a table say. */
public final class DeltaSettings {
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,15}(\\.\\d{1,9})?");
    private static final Map<String, Double> MILLIS_BY_UNIT = Map.of(
            "week", 604_800_000d,
            "day", 86_400_000d,
            "hour", 3_600_000d,
            "minute", 60_000d,
            "second", 1_000d,
            "millisecond", 1d,
            "microsecond", 0.001);

    private DeltaSettings() {}

    public static boolean mapsColumns(Map<String, String> properties) {
        return !properties.getOrDefault("delta.columnMapping.mode", "none").equalsIgnoreCase("none");
    }

    static boolean hasUniForm(Map<String, String> properties) {
        return properties
                .getOrDefault("delta.universalFormat.enabledFormats", "")
                .toLowerCase(Locale.ROOT)
                .contains("iceberg");
    }

    /** The columns that row tracking stores in data files. */
    static List<String> rowTrackingColumns(Map<String, String> properties) {
        return Stream.of("RowId", "RowCommitVersion")
                .map(column -> properties.get("delta.rowTracking.materialized" + column + "ColumnName"))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The time before which VACUUM deletes; unknown if the retention is no interval. */
    static long fileCutoff(Map<String, String> properties, long now) {
        return cutoff(properties, "delta.deletedFileRetentionDuration", Duration.ofDays(7), now);
    }

    static long logCutoff(Map<String, String> properties, long now) {
        return cutoff(properties, "delta.logRetentionDuration", Duration.ofDays(30), now);
    }

    private static long cutoff(Map<String, String> properties, String key, Duration byDefault, long now) {
        String interval = properties.get(key);
        long millis = interval == null ? byDefault.toMillis() : millisOf(interval);
        return millis == UNKNOWN ? UNKNOWN : now - millis;
    }

    /** Reads {@code interval 1 week 12 hours}. Like Spark, it takes no months or years. */
    private static long millisOf(String interval) {
        String[] words = interval.strip().toLowerCase(Locale.ROOT).split("\\s+", -1);
        int first = words[0].equals("interval") ? 1 : 0;
        if (words.length == first || (words.length - first) % 2 != 0) {
            return UNKNOWN;
        }
        double millis = 0;
        for (int word = first; word < words.length; word += 2) {
            Double unit = MILLIS_BY_UNIT.get(words[word + 1].replaceFirst("s$", ""));
            if (unit == null || !AMOUNT.matcher(words[word]).matches()) {
                return UNKNOWN;
            }
            millis += unit * Double.parseDouble(words[word]);
        }
        return (long) millis;
    }
}
