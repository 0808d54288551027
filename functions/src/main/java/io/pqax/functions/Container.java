package io.pqax.functions;

import java.util.Locale;

/** The containers of the app's own storage account. */
public enum Container {
    /** Landed footprints, each with its summary and report. A new {@code .pqax} here starts an export. */
    FOOTPRINTS,
    /** What each run was asked and how it ended, the footprints of narrowed runs, and the estate. */
    RUNS,
    /** Fragments of the runs under way. */
    WORK,
    CACHE,
    /** Dropped files that are not valid footprints. */
    REJECTED,
    /** The Delta tables, unless a setting sends them elsewhere. */
    EXPORT;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
