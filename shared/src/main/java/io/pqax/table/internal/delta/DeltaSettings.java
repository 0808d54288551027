package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.internal.facts.DeltaRetention;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What the properties of a table say. */
public final class DeltaSettings {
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
        return before(now, DeltaRetention.fileRetention(properties));
    }

    static long logCutoff(Map<String, String> properties, long now) {
        return before(now, DeltaRetention.logRetention(properties));
    }

    private static long before(long now, long retention) {
        return retention == UNKNOWN ? UNKNOWN : now - retention;
    }
}
