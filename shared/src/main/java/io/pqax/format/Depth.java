package io.pqax.format;

import org.jspecify.annotations.Nullable;

/** How much detail a footprint keeps of a table, shallowest first. */
public enum Depth {
    SUMMARY("Summary"),
    FILES("Files"),
    ROW_GROUPS("Row groups"),
    COLUMN_CHUNKS("Column chunks");

    private final String label;

    Depth(String label) {
        this.label = label;
    }

    /** A label of a later version of the format is deeper than any of ours. */
    public static Depth ofLabel(@Nullable String label) {
        for (Depth depth : values()) {
            if (depth.label.equals(label)) {
                return depth;
            }
        }
        return COLUMN_CHUNKS;
    }

    /** Its text in {@code tables.detailDepth}. */
    public String label() {
        return label;
    }

    public boolean keeps(Depth detail) {
        return compareTo(detail) >= 0;
    }

    public Depth atMost(Depth limit) {
        return keeps(limit) ? limit : this;
    }
}
