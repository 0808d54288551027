package io.pqax.export.internal.delta;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * When the Delta tables of an export are compacted, and by which clock their old files expire.
 *
 * @param filesPerMerge how many files of about one size become one file
 * @param fullFileRows a file with this many rows is never rewritten
 */
public record UpkeepPolicy(int filesPerMerge, long fullFileRows, Clock clock) {
    /** Five sizes below full: at most 75 small files remain after a compaction, and a row is rewritten five times. */
    public static final UpkeepPolicy DEFAULT = new UpkeepPolicy(16, 1 << 20, Clock.systemUTC());

    /**
     * The oldest files of the smallest size that has enough of them, or none. Only files of about one size merge, so
     * large ones are not rewritten every night for the sake of a few new rows.
     */
    <T> List<T> nextMerge(List<T> oldestFirst, ToLongFunction<T> rowCount) {
        Map<Integer, List<T>> bySize = new TreeMap<>();
        for (T file : oldestFirst) {
            long rows = rowCount.applyAsLong(file);
            if (rows < fullFileRows) {
                bySize.computeIfAbsent(sizeClass(rows), size -> new ArrayList<>())
                        .add(file);
            }
        }
        for (List<T> files : bySize.values()) {
            long rows = 0;
            for (int count = 1; count <= files.size(); count++) {
                rows += rowCount.applyAsLong(files.get(count - 1));
                if (count == filesPerMerge || rows >= fullFileRows) {
                    return files.subList(0, count);
                }
            }
        }
        return List.of();
    }

    private int sizeClass(long rows) {
        return rows < filesPerMerge ? 0 : 1 + sizeClass(rows / filesPerMerge);
    }
}
