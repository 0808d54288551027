package io.pqax.format;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How much detail a footprint keeps of a table, shallowest first. */
public enum Depth {
    SUMMARY("Summary"),
    FILES("Files"),
    ROW_GROUPS("Row groups"),
    COLUMN_CHUNKS("Column chunks");

    /** For a message about a depth that {@link #parse} does not know. */
    public static final String CHOICES = "summary, files, rowGroups or columnChunks";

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

    /** A depth as a person types it: in any case, with or without a separator between its words. */
    public static Optional<Depth> parse(String typed) {
        String letters = typed.replaceAll("[\\s_-]", "");
        for (Depth depth : values()) {
            if (depth.label.replace(" ", "").equalsIgnoreCase(letters)) {
                return Optional.of(depth);
            }
        }
        return Optional.empty();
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
