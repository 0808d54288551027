package io.pqax.collect.internal.work;

import io.pqax.format.fields.labels.TableFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished table, with ids that count from 1. Assembly holds every table's fragment at once, so the rows stay in work
 * files.
 *
 * @param parts the pieces of its details, then its {@link FileUse}, then its summary
 * @param clockShift the milliseconds between the listing that it was made from and tonight's, which was the same
 */
public record Fragment(Facts facts, List<Place> parts, long clockShift) {
    /**
     * What must be known of a table before its rows are read.
     *
     * @param slices 0 when the live files are unknown
     * @param fingerprint equal for a table and a shortcut to it; null if the files are unknown
     * @param hasOutsideFiles whether its {@link FileUse} names any
     * @param isClone whether any retained version needs files outside its folder; null if that is unknown
     * @param outage the passing failure for which it counts as unread
     */
    public record Facts(
            TableFormat format,
            int slices,
            long chunks,
            long footers,
            long issues,
            @Nullable String fingerprint,
            boolean hasOutsideFiles,
            @Nullable Boolean isClone,
            @Nullable String outage) {
        /** Of some formats only the stored bytes are ever known, and that is no failure. */
        public boolean countsAsRead() {
            return switch (format) {
                case DELTA, ICEBERG, PARQUET, VORTEX -> slices > 0;
                case HUDI, PAIMON, DUCKLAKE -> true;
            };
        }
    }

    public List<Place> details() {
        return parts.subList(0, parts.size() - 2);
    }

    public Place fileUse() {
        return parts.get(parts.size() - 2);
    }

    public Place summary() {
        return parts.get(parts.size() - 1);
    }
}
