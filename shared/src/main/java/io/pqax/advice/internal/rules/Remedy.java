package io.pqax.advice.internal.rules;

/** The kinds of work that a rule can propose. Of a table's rewrites, the one furthest down is advised. */
public enum Remedy {
    /** A decision for a person. */
    BY_HAND,
    CHECKPOINT,
    VACUUM,
    EXPIRE_SNAPSHOTS,
    REMOVE_ORPHANS,
    COMPACT,
    V_ORDER,
    PURGE,
    OVERWRITE,
    /** A new layout, which a person has to choose. */
    REDESIGN;

    public boolean deletesDataFiles() {
        return switch (this) {
            case VACUUM, EXPIRE_SNAPSHOTS, REMOVE_ORPHANS -> true;
            case BY_HAND, CHECKPOINT, COMPACT, V_ORDER, PURGE, OVERWRITE, REDESIGN -> false;
        };
    }

    public boolean rewrites() {
        return switch (this) {
            case COMPACT, V_ORDER, PURGE, OVERWRITE, REDESIGN -> true;
            case BY_HAND, CHECKPOINT, VACUUM, EXPIRE_SNAPSHOTS, REMOVE_ORPHANS -> false;
        };
    }
}
