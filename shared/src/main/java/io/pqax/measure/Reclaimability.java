package io.pqax.measure;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.measure.internal.Upkeep;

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
        if (TableFormat.PARQUET.isFormatOf(row) || TableFormat.VORTEX.isFormatOf(row)) {
            return NONE;
        }
        return switch (Upkeep.of(table).kind()) {
            case MANAGED -> NONE;
            case UNKNOWN -> UNKNOWN;
            case OWN, IN_DOUBT -> row.get(TableFields.RECLAIMABLE_SIZE) == null ? UNKNOWN : KNOWN;
        };
    }
}
