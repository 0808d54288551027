package io.pqax.table.internal.iceberg;

import io.pqax.format.Unknown;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.jspecify.annotations.Nullable;

/** The metrics of one manifest's data files, summed for each field id. A sum is known only if every file has a term. */
final class FieldTotals {
    enum Metric {
        SIZE,
        VALUES,
        NULLS
    }

    private static final int METRICS = Metric.values().length;

    /** The sum of each metric, followed by the number of files that gave each metric. */
    private final Map<Integer, long[]> byField = new HashMap<>();

    private long fileCount;

    static FieldTotals decode(BinaryReader in) {
        FieldTotals totals = new FieldTotals();
        totals.fileCount = in.readLong();
        for (int left = in.readInt(); left > 0; left--) {
            long[] sums = totals.sumsOf(in.readInt());
            for (int index = 0; index < sums.length; index++) {
                sums[index] = in.readLong();
            }
        }
        return totals;
    }

    void encode(BinaryWriter out) {
        out.writeLong(fileCount).writeLong(byField.size());
        byField.forEach((field, sums) -> {
            out.writeLong(field);
            for (long sum : sums) {
                out.writeLong(sum);
            }
        });
    }

    void add(ContentFile<?> file) {
        fileCount++;
        add(Metric.SIZE, file.columnSizes());
        add(Metric.VALUES, file.valueCounts());
        add(Metric.NULLS, file.nullValueCounts());
    }

    long fileCount() {
        return fileCount;
    }

    long total(int fieldId, Metric metric) {
        long[] sums = byField.get(fieldId);

        return sums != null && sums[METRICS + slot(metric)] == fileCount ? sums[slot(metric)] : Unknown.UNKNOWN;
    }

    private void add(Metric metric, @Nullable Map<Integer, Long> terms) {
        if (terms != null) {
            terms.forEach((field, term) -> {
                long[] sums = sumsOf(field);
                sums[slot(metric)] = Unknown.plus(sums[slot(metric)], term < 0 ? Unknown.UNKNOWN : term);
                sums[METRICS + slot(metric)]++;
            });
        }
    }

    private long[] sumsOf(Integer field) {
        return byField.computeIfAbsent(field, absent -> new long[2 * METRICS]);
    }

    @SuppressWarnings("EnumOrdinal") // The slots never leave this class.
    private static int slot(Metric metric) {
        return metric.ordinal();
    }
}
