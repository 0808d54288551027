package io.pqax.advice;

import java.util.Locale;

/** What advice looks for. The ids are stable: settings, exports and dashboards use them. */
public enum Rule {
    RECLAIMABLE_BYTES("Dead files can be deleted"),
    SMALL_FILES("Small files can be merged"),
    GUARDRAIL_FILES("Too many files for Direct Lake"),
    GUARDRAIL_ROW_GROUPS("Too many row groups for Direct Lake"),
    GUARDRAIL_ROWS("Too many rows for Direct Lake"),
    SMALL_ROW_GROUPS("Row groups are small for Direct Lake"),
    DELETION_VECTORS("Deleted rows are still stored"),
    OVER_PARTITIONING("The partitions are too many and too small"),
    MISSING_CHECKPOINT("The log needs a checkpoint"),
    EXPIRED_LOG("The log keeps expired commits"),
    STALE_COLUMNS("Dropped columns are still stored"),
    V_ORDER("Files are not V-Ordered"),
    DICTIONARY_FALLBACK("Large columns outgrow their dictionaries"),
    UNCOMPRESSED_FILES("Files are not compressed"),
    ICEBERG_EXPIRED_SNAPSHOTS("Old snapshots can be expired"),
    ICEBERG_ORPHAN_FILES("Orphan files can be deleted"),
    ICEBERG_REWRITE("Data files can be rewritten"),
    GUARDRAIL_MODEL_SIZE("The model is too large for Direct Lake"),
    UNUSED_COLUMNS("No known model reads some large columns"),
    COPIED_TABLE("The table is a copy of another"),
    ABANDONED_TABLE("The table is no longer written"),
    LEFTOVER_FOLDER("A folder under Tables holds data but no table"),
    FAST_GROWTH("It grows much faster than before");

    private final String title;

    Rule(String title) {
        this.title = title;
    }

    /** Such as {@code small-files}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String title() {
        return title;
    }

    public boolean isGuardrail() {
        return this == GUARDRAIL_FILES
                || this == GUARDRAIL_ROW_GROUPS
                || this == GUARDRAIL_ROWS
                || this == GUARDRAIL_MODEL_SIZE;
    }
}
