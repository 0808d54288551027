package io.pqax.report.internal;

import com.fasterxml.jackson.annotation.JsonValue;
import io.pqax.measure.internal.NanMath;
import java.util.Arrays;
import java.util.List;

/** How many values lie between each two bounds, and what they add up to. */
public final class Histogram {
    private record Buckets(
            List<Long> bounds, List<Long> counts, List<Long> sums, int estimatedTables, int unknownTables) {}

    private final long[] bounds;
    private final long[] counts;
    private final long[] sums;
    private int estimatedTables;
    private int unknownTables;

    /** A bound belongs to the bucket above it. */
    public Histogram(long... bounds) {
        this.bounds = bounds.clone();
        this.counts = new long[bounds.length + 1];
        this.sums = new long[bounds.length + 1];
    }

    /** A negative value is unknown, and not counted. */
    public void add(long value) {
        if (value >= 0) {
            add(value, 1, value);
        }
    }

    /** Stands in for the values of a table that has only their summary. */
    void addAtMedian(double median, double count, double sum) {
        if (NanMath.isPresent(median + count + sum)) {
            add((long) median, (long) count, (long) sum);
            estimatedTables++;
        } else {
            unknownTables++;
        }
    }

    void clear() {
        Arrays.fill(counts, 0);
        Arrays.fill(sums, 0);
    }

    @JsonValue
    Object json() {
        return new Buckets(listOf(bounds), listOf(counts), listOf(sums), estimatedTables, unknownTables);
    }

    private static List<Long> listOf(long[] values) {
        return Arrays.stream(values).boxed().toList();
    }

    private void add(long value, long count, long sum) {
        int found = Arrays.binarySearch(bounds, value);
        int bucket = found >= 0 ? found + 1 : -found - 1;
        counts[bucket] += count;
        sums[bucket] += sum;
    }
}
