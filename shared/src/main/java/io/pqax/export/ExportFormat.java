package io.pqax.export;

import java.util.Locale;

/** What an export is written as. */
public enum ExportFormat {
    /** One file a table, appended to. Only a local folder can take it. */
    CSV,
    /** One folder a table, with one file a footprint. */
    PARQUET,
    /** One Delta table a table, with one commit for each footprint or batch of footprints. */
    DELTA;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
