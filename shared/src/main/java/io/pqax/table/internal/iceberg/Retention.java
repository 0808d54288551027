package io.pqax.table.internal.iceberg;

import static io.pqax.table.internal.StoredBytes.agedAt;
import static org.apache.iceberg.TableProperties.MAX_REF_AGE_MS;
import static org.apache.iceberg.TableProperties.MAX_REF_AGE_MS_DEFAULT;
import static org.apache.iceberg.TableProperties.MAX_SNAPSHOT_AGE_MS;
import static org.apache.iceberg.TableProperties.MAX_SNAPSHOT_AGE_MS_DEFAULT;
import static org.apache.iceberg.TableProperties.MIN_SNAPSHOTS_TO_KEEP;
import static org.apache.iceberg.TableProperties.MIN_SNAPSHOTS_TO_KEEP_DEFAULT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The specification's retention policy: when each snapshot may be expired.
 *
 * @param expiries by snapshot id; {@link Long#MAX_VALUE} for one that stays until the table changes
 * @param maxAge the table's maximum age of a snapshot, in milliseconds
 * @param nextChange the first time after now at which a snapshot, branch or tag expires
 */
record Retention(Map<Long, Long> expiries, long maxAge, long nextChange) {
    /** Null if a retention property is no number. */
    static @Nullable Retention of(TableMetadata metadata, long now) {
        try {
            return compute(metadata, now);
        } catch (NumberFormatException unreadableProperty) {
            return null;
        }
    }

    long expiryOf(Snapshot snapshot) {
        return Objects.requireNonNull(expiries.get(snapshot.snapshotId()));
    }

    long countExpired(long now) {
        return expiries.values().stream().filter(expiry -> expiry <= now).count();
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

    private static Retention compute(TableMetadata metadata, long now) {
        long maxAge = metadata.propertyAsLong(MAX_SNAPSHOT_AGE_MS, MAX_SNAPSHOT_AGE_MS_DEFAULT);
        long maxRefAge = metadata.propertyAsLong(MAX_REF_AGE_MS, MAX_REF_AGE_MS_DEFAULT);
        int minCount = Math.max(1, metadata.propertyAsInt(MIN_SNAPSHOTS_TO_KEEP, MIN_SNAPSHOTS_TO_KEEP_DEFAULT));
        Map<Long, Long> expiries = new HashMap<>();
        Set<Long> onBranches = new HashSet<>();
        List<Long> changes = new ArrayList<>();
        metadata.refs().forEach((name, ref) -> {
            Snapshot head = metadata.snapshot(ref.snapshotId());
            long expiry = name.equals(SnapshotRef.MAIN_BRANCH)
                    ? Long.MAX_VALUE
                    : agedAt(head.timestampMillis(), Objects.requireNonNullElse(ref.maxRefAgeMs(), maxRefAge));
            changes.add(expiry);
            expiries.merge(head.snapshotId(), expiry, Math::max);
            if (ref.isBranch() && expiry > now) {
                long age = Objects.requireNonNullElse(ref.maxSnapshotAgeMs(), maxAge);
                int alwaysKept = Objects.requireNonNullElse(ref.minSnapshotsToKeep(), minCount);
                // Once a snapshot of a branch goes, so do all before it.
                for (Snapshot snapshot : ancestry(metadata, head)) {
                    if (alwaysKept-- <= 0) {
                        expiry = Math.min(expiry, agedAt(snapshot.timestampMillis(), age));
                    }
                    onBranches.add(snapshot.snapshotId());
                    expiries.merge(snapshot.snapshotId(), expiry, Math::max);
                }
            }
        });
        for (Snapshot snapshot : metadata.snapshots()) {
            if (!onBranches.contains(snapshot.snapshotId())) {
                expiries.merge(snapshot.snapshotId(), agedAt(snapshot.timestampMillis(), maxAge), Math::max);
            }
        }
        changes.addAll(expiries.values());
        long nextChange = changes.stream().filter(time -> time > now).reduce(Long.MAX_VALUE, Math::min);
        return new Retention(expiries, maxAge, nextChange);
    }
}
