package io.pqax.table;

import java.util.List;
import java.util.stream.IntStream;

/**
 * How much of a table is read.
 *
 * @param level 1 the table format's metadata, 2 also footers, 3 also dictionary page headers
 * @param maxFooters footers read for each table; 0 for all
 * @param maxCommits commits read for each table's history, beyond which only those that its state needs are read
 * @param dataValues whether chunk bounds, operation parameters and constraints are recorded
 */
public record ReadOptions(int level, int maxFooters, int maxCommits, boolean dataValues) {
    public static final ReadOptions DEFAULT = new ReadOptions(2, 0, 30, false);

    public ReadOptions {
        if (level < 1 || level > 3) {
            throw new IllegalArgumentException("The level must be 1, 2 or 3, not " + level + ".");
        }
        if (maxFooters < 0 || maxCommits < 0) {
            throw new IllegalArgumentException("The limits on footers and commits must be 0 or more.");
        }
    }

    /** The files whose footers are read: evenly spaced among {@code oldestFirst}, from the first to the last. */
    public <T> List<T> sample(List<T> oldestFirst) {
        if (maxFooters == 0 || maxFooters >= oldestFirst.size()) {
            return oldestFirst;
        }
        long last = oldestFirst.size() - 1L;
        return IntStream.range(0, maxFooters)
                .mapToObj(step -> oldestFirst.get((int) (step * last / Math.max(1, maxFooters - 1))))
                .toList();
    }
}
