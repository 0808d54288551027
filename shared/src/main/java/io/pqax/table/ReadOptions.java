package io.pqax.table;

import java.util.List;
import java.util.stream.IntStream;

/**
 * How much of a table is read.
 *
 * @param maxFooters footers read for each table; 0 for all
 * @param maxCommits commits read for each table's history, beyond which only those that its state needs are read
 * @param dataValues whether chunk bounds, operation parameters and constraints are recorded
 */
public record ReadOptions(Level level, int maxFooters, int maxCommits, boolean dataValues) {
    public static final ReadOptions DEFAULT = new ReadOptions(Level.FOOTERS, 0, 30, false);

    public ReadOptions {
        if (maxFooters < 0 || maxCommits < 0) {
            throw new IllegalArgumentException("The limits on footers and commits must be 0 or more.");
        }
    }

    /** With the level as users give it: 1, 2 or 3. */
    public ReadOptions(int level, int maxFooters, int maxCommits, boolean dataValues) {
        this(Level.of(level), maxFooters, maxCommits, dataValues);
    }

    /** The files whose footers are read: evenly spaced among {@code oldestFirst}, from the first to the last. */
    public <T> List<T> sample(List<T> oldestFirst) {
        return maxFooters == 0 ? oldestFirst : evenlySpaced(oldestFirst, maxFooters);
    }

    /** At most {@code count} of the items, from the first to the last. */
    public static <T> List<T> evenlySpaced(List<T> items, int count) {
        if (count >= items.size()) {
            return items;
        }
        long last = items.size() - 1L;
        return IntStream.range(0, count)
                .mapToObj(step -> items.get((int) (step * last / Math.max(1, count - 1))))
                .toList();
    }
}
