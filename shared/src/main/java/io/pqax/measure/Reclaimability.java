package io.pqax.measure;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether a table's dead files past retention count as reclaimable. It depends on the footprint alone, and on no
 * setting, so that every output gives the same figure.
 */
public enum Reclaimability {
    /** The table is the user's to clean up, and {@code pqaz_reclaimableSize} says how much that frees. */
    KNOWN,
    /** Something else maintains the table, or its format keeps no old versions. */
    NONE,
    /** Too little of the table could be read. */
    UNKNOWN;

    public static Reclaimability of(MeasuredTable table) {
        Row row = table.row();
        String kind = Objects.requireNonNullElse(table.place().sourceKind(), "").toLowerCase(Locale.ROOT);
        if (row.getOr(TableFields.IS_SHORTCUT, false)
                || Stream.of("warehouse", "mirrored", "sql database", "shar").anyMatch(kind::contains)
                || Set.of("Parquet", "Vortex").contains(row.getOr(TableFields.FORMAT, ""))) {
            return NONE;
        }
        boolean isWhole = table.isRead() && row.getOr(TableFields.MISSING_FILE_COUNT, 0L) == 0;
        return isWhole && row.get(TableFields.RECLAIMABLE_SIZE) != null ? KNOWN : UNKNOWN;
    }
}
