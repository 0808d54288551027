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
        if (maxFooters == 0 || maxFooters >= oldestFirst.size()) {
            return oldestFirst;
        }
        long last = oldestFirst.size() - 1L;
        return IntStream.range(0, maxFooters)
                .mapToObj(step -> oldestFirst.get((int) (step * last / Math.max(1, maxFooters - 1))))
                .toList();
    }
}
