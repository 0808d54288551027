package io.pqax.diff;

import io.pqax.diff.internal.Pairing;
import io.pqax.measure.internal.NanMath;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a table's files, partitions or commits differ. A size sums those that are known, and is null if none is. */
public record DetailChange(
        int added,
        int removed,
        int kept,
        int changed,
        @Nullable Long addedFileSize,
        @Nullable Long removedFileSize) {
    /** Null unless both sides keep them, each with its key. */
    static @Nullable DetailChange of(@Nullable List<Detail> older, @Nullable List<Detail> newer) {
        if (older == null || newer == null || lacksKey(older) || lacksKey(newer)) {
            return null;
        }
        if (older.equals(newer)) {
            return new DetailChange(0, 0, newer.size(), 0, 0L, 0L);
        }
        // Files of different partitions can share a name, so those that are alike pair first.
        Pairing<Detail> pairing = new Pairing<>(older, newer)
                .pass("all", detail -> detail)
                .pass("size", detail -> Arrays.asList(detail.key(), detail.size()))
                .pass("key", Detail::key);
        List<Detail> added = pairing.added();
        List<Detail> removed = pairing.removed();
        List<Pairing.Pair<Detail>> kept = pairing.kept();
        long changed =
                kept.stream().filter(pair -> !pair.older().equals(pair.newer())).count();
        return new DetailChange(added.size(), removed.size(), kept.size(), (int) changed, size(added), size(removed));
    }

    static boolean isChange(@Nullable DetailChange change) {
        return change != null && change.added + change.removed + change.changed > 0;
    }

    private static boolean lacksKey(List<Detail> details) {
        return details.stream().anyMatch(detail -> detail.key() == null);
    }

    private static @Nullable Long size(List<Detail> details) {
        double[] sizes = details.stream()
                .mapToDouble(detail -> NanMath.of(detail.size()))
                .toArray();
        return NanMath.integer(sizes.length == 0 ? 0 : NanMath.sum(sizes));
    }
}
