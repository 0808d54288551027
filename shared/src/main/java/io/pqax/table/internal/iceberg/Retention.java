package io.pqax.table.internal.iceberg;

import static org.apache.iceberg.TableProperties.MAX_REF_AGE_MS;
import static org.apache.iceberg.TableProperties.MAX_REF_AGE_MS_DEFAULT;
import static org.apache.iceberg.TableProperties.MAX_SNAPSHOT_AGE_MS;
import static org.apache.iceberg.TableProperties.MAX_SNAPSHOT_AGE_MS_DEFAULT;
import static org.apache.iceberg.TableProperties.MIN_SNAPSHOTS_TO_KEEP;
import static org.apache.iceberg.TableProperties.MIN_SNAPSHOTS_TO_KEEP_DEFAULT;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** The specification's retention policy: which snapshots expiring would keep. */
final class Retention {
    private Retention() {}

    /** The ids of the snapshots that stay; null if a retention property is no number. */
    static @Nullable Set<Long> keptSnapshots(TableMetadata metadata, long now) {
        try {
            return kept(metadata, now);
        } catch (NumberFormatException unreadableProperty) {
            return null;
        }
    }

    /** A snapshot and those before it that the metadata still has, newest first. */
    static List<Snapshot> ancestry(TableMetadata metadata, @Nullable Snapshot newest) {
        List<Snapshot> ancestry = new ArrayList<>();
        // The bound ends a cycle of parents.
        for (Snapshot next = newest;
                next != null && ancestry.size() < metadata.snapshots().size(); ) {
            ancestry.add(next);
            next = next.parentId() == null ? null : metadata.snapshot(next.parentId());
        }
        return ancestry;
    }

    private static Set<Long> kept(TableMetadata metadata, long now) {
        long maxAge = metadata.propertyAsLong(MAX_SNAPSHOT_AGE_MS, MAX_SNAPSHOT_AGE_MS_DEFAULT);
        long maxRefAge = metadata.propertyAsLong(MAX_REF_AGE_MS, MAX_REF_AGE_MS_DEFAULT);
        int minCount = Math.max(1, metadata.propertyAsInt(MIN_SNAPSHOTS_TO_KEEP, MIN_SNAPSHOTS_TO_KEEP_DEFAULT));
        Set<Long> kept = new HashSet<>();
        Set<Long> onBranches = new HashSet<>();
        metadata.refs().forEach((name, ref) -> {
            Snapshot head = metadata.snapshot(ref.snapshotId());
            boolean isExpired = now - head.timestampMillis() > Objects.requireNonNullElse(ref.maxRefAgeMs(), maxRefAge);
            if (isExpired && !name.equals(SnapshotRef.MAIN_BRANCH)) {
                return;
            }
            kept.add(head.snapshotId());
            if (ref.isBranch()) {
                List<Snapshot> branch = ancestry(metadata, head);
                long cutoff = now - Objects.requireNonNullElse(ref.maxSnapshotAgeMs(), maxAge);
                int count = Objects.requireNonNullElse(ref.minSnapshotsToKeep(), minCount);
                while (count < branch.size() && branch.get(count).timestampMillis() >= cutoff) {
                    count++;
                }
                branch.forEach(snapshot -> onBranches.add(snapshot.snapshotId()));
                branch.stream().limit(count).forEach(snapshot -> kept.add(snapshot.snapshotId()));
            }
        });
        for (Snapshot snapshot : metadata.snapshots()) {
            if (!onBranches.contains(snapshot.snapshotId()) && snapshot.timestampMillis() >= now - maxAge) {
                kept.add(snapshot.snapshotId());
            }
        }
        return kept;
    }
}
