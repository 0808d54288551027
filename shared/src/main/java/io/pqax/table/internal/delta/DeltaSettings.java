package io.pqax.table.internal.delta;

import io.pqax.format.fields.labels.TableFormat;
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

    /** Whether the table's writers also generate metadata of this format. */
    static boolean hasUniForm(Map<String, String> properties, TableFormat format) {
        return properties
                .getOrDefault("delta.universalFormat.enabledFormats", "")
                .toLowerCase(Locale.ROOT)
                .contains(format.label().toLowerCase(Locale.ROOT));
    }

    /** The columns that row tracking stores in data files. */
    static List<String> rowTrackingColumns(Map<String, String> properties) {
        return Stream.of("RowId", "RowCommitVersion")
                .map(column -> properties.get("delta.rowTracking.materialized" + column + "ColumnName"))
                .filter(Objects::nonNull)
                .toList();
    }
}
