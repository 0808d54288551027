package io.pqax.advice.internal.subject;

import io.pqax.measure.internal.NanMath;
import org.jspecify.annotations.Nullable;

/**
 * How a table or folder developed over earlier footprints, in a few numbers however many nights there were. A member is
 * null until its figure was known once.
 */
public record Trend(
        @Nullable Rise files,
        @Nullable Rise rowGroups,
        @Nullable Rise rows,
        @Nullable Growth stored) {
    public static final Trend NONE = new Trend(null, null, null, null);

    /** The rise of a figure since it last fell, as it does at a compaction. */
    public record Rise(long since, long first, long last) {
        /** Two runs of one afternoon say nothing about a month. */
        private static final double SHORTEST_SPAN_DAYS = 0.5;

        /** What happened longer ago than this says little about the next month. */
        private static final long LONGEST_SPAN_DAYS = 30;

        /** NaN if the figure has just fallen, or the time is too short to tell. */
        public double perDay(long now, double value) {
            double days = Days.between(since, now);
            return days < SHORTEST_SPAN_DAYS || value < (double) last
                    ? NanMath.ABSENT
                    : (value - (double) first) / days;
        }

        static @Nullable Rise next(@Nullable Rise earlier, long now, double value) {
            if (!NanMath.isPresent(value)) {
                return earlier;
            }
            long whole = Math.round(value);
            if (earlier == null || whole < earlier.last) {
                return new Rise(now, whole, whole);
            }
            long start = now - LONGEST_SPAN_DAYS * Days.MILLIS;
            return earlier.since >= start
                    ? new Rise(earlier.since, earlier.first, whole)
                    : new Rise(start, Math.round(value - earlier.perDay(now, value) * LONGEST_SPAN_DAYS), whole);
        }
    }

    /**
     * The stored bytes at the last footprint, and how fast they usually grow.
     *
     * @param steps how many changes from one footprint to the next are behind {@code usualPerDay}
     */
    public record Growth(long at, long size, long usualPerDay, int steps) {
        /** Two weeks hold each day of a weekly rhythm twice. */
        private static final int MOST_STEPS = 14;

        /** Footprints less than a day apart count as a day apart, so that one load does not look like a rate. */
        public double perDay(long now, double newSize) {
            return Math.max(0, newSize - (double) size) / Math.max(1, Days.between(at, now));
        }

        static @Nullable Growth next(@Nullable Growth earlier, long now, double size) {
            if (!NanMath.isPresent(size)) {
                return earlier;
            }
            if (earlier == null) {
                return new Growth(now, Math.round(size), 0, 0);
            }
            int steps = Math.min(MOST_STEPS, earlier.steps + 1);
            long usual = Math.round((earlier.usualPerDay * (steps - 1.0) + earlier.perDay(now, size)) / steps);
            return new Growth(now, Math.round(size), usual, steps);
        }
    }

    /** This trend with what a footprint of the time {@code now} shows. */
    public Trend next(Subject subject, long now) {
        Growth growth = Growth.next(stored, now, subject.storedSize());
        if (subject instanceof AdvisedTable table && table.hasLog() && table.areFilesKnown()) {
            return new Trend(
                    Rise.next(files, now, table.files()),
                    Rise.next(rowGroups, now, table.rowGroups()),
                    Rise.next(rows, now, table.liveRows()),
                    growth);
        }
        return new Trend(files, rowGroups, rows, growth);
    }
}
