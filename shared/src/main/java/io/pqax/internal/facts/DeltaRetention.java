package io.pqax.internal.facts;

import static io.pqax.format.Unknown.UNKNOWN;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** How long a Delta table keeps its past, in milliseconds. It is unknown if the property holds no interval. */
public final class DeltaRetention {
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,15}(\\.\\d{1,9})?");
    private static final Map<String, Double> MILLIS_BY_UNIT = Map.of(
            "week", 604_800_000d,
            "day", 86_400_000d,
            "hour", 3_600_000d,
            "minute", 60_000d,
            "second", 1_000d,
            "millisecond", 1d,
            "microsecond", 0.001);

    private DeltaRetention() {}

    /** How long VACUUM spares a dead file. */
    public static long fileRetention(Map<String, String> properties) {
        return retention(properties, "delta.deletedFileRetentionDuration", Duration.ofDays(7));
    }

    public static long logRetention(Map<String, String> properties) {
        return retention(properties, "delta.logRetentionDuration", Duration.ofDays(30));
    }

    private static long retention(Map<String, String> properties, String key, Duration byDefault) {
        String interval = properties.get(key);
        return interval == null ? byDefault.toMillis() : millisOf(interval);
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
