package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.isKnown;
import static io.pqax.format.Unknown.orElse;

import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.TableFields;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.delta.LogListing.Commit;
import io.pqax.table.internal.delta.actions.Actions;
import io.pqax.table.internal.delta.actions.CommitInfo;
import io.pqax.table.internal.delta.actions.Struct;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a table's version and the commits that were read into its snapshot. */
final class CommitHistory {
    /** Operations that leave the rows as they are. */
    private static final Pattern MAINTENANCE = Pattern.compile(
            "OPTIMIZE|REORG.*|VACUUM.*|FSCK|COMPUTE STATS|(UN)?SET TBLPROPERTIES|CLUSTER BY|UPGRADE PROTOCOL"
                    + "|(ADD|DROP) FEATURE|ROW TRACKING .*",
            Pattern.CASE_INSENSITIVE);

    private CommitHistory() {}

    static void record(DeltaLog log, Snapshot snapshot) {
        NavigableMap<Long, Commit> commits = log.listing().commits();
        for (Commit commit : commits.values()) {
            Actions actions = log.actionsOf(commit);
            if (actions != null) {
                Row row = snapshot.addChild(CommitFields.SCHEMA)
                        .set(CommitFields.COMMIT_ID, Long.toString(commit.version()))
                        .set(CommitFields.TIMESTAMP, timeOf(commit, log));
                CommitInfo info = actions.info();
                if (info != null) {
                    row.set(CommitFields.OPERATION, info.operation())
                            .set(CommitFields.ENGINE, info.engine())
                            .set(CommitFields.IS_BLIND_APPEND, info.isBlindAppend())
                            .set(CommitFields.METRICS, info.metrics())
                            .set(CommitFields.PARAMETERS, info.parameters());
                }
            }
        }
        long version = log.listing().version();
        Commit newest = commits.get(version);
        snapshot.table()
                .set(TableFields.SNAPSHOT_ID, isKnown(version) ? Long.toString(version) : null)
                .set(TableFields.SNAPSHOT_TIMESTAMP, newest == null ? UNKNOWN : timeOf(newest, log))
                .set(TableFields.COMMIT_COUNT, commits.size())
                .set(
                        TableFields.COMMITS_READ,
                        snapshot.rows().rows(CommitFields.SCHEMA).size())
                .set(
                        TableFields.OLDEST_COMMIT_AT,
                        snapshot.rows().rows(CommitFields.SCHEMA).stream()
                                .mapToLong(row -> row.getLong(CommitFields.TIMESTAMP))
                                .min()
                                .orElse(UNKNOWN));
    }

    /**
     * The time of the newest commit that is not maintenance. If all that were read are, the write came before them, and
     * no later than the newest file that was added or removed.
     */
    static long lastWrite(DeltaLog log, Snapshot snapshot) {
        long atLatest = UNKNOWN;
        for (Commit commit : log.listing().commits().descendingMap().values()) {
            atLatest = timeOf(commit, log);
            if (log.actionsOf(commit) == null) {
                break;
            }
            CommitInfo info = infoOf(commit, log);
            if (info == null
                    || info.operation() == null
                    || !MAINTENANCE.matcher(info.operation()).matches()) {
                return atLatest;
            }
        }
        long newestFile = Objects.requireNonNullElse(snapshot.files(), List.<DataFile>of()).stream()
                .mapToLong(DataFile::modifiedAt)
                .reduce(snapshot.table().getLong(TableFields.NON_LIVE_NEWEST_REMOVED_AT), Unknown::greatest);
        return snapshot.files() == null ? atLatest : Unknown.least(atLatest, newestFile);
    }

    /** Whether XTable made any of the commits that were read. */
    static boolean hasGeneratedCommit(DeltaLog log) {
        return log.listing().commits().values().stream()
                .map(commit -> infoOf(commit, log))
                .anyMatch(info -> info != null && info.isGenerated());
    }

    private static @Nullable CommitInfo infoOf(Commit commit, DeltaLog log) {
        Actions actions = log.actionsOf(commit);
        return actions == null ? null : actions.info();
    }

    private static long timeOf(Commit commit, DeltaLog log) {
        CommitInfo info = infoOf(commit, log);
        return orElse(
                info == null ? UNKNOWN : info.timestamp(),
                Struct.timeOrUnknown(commit.file().modifiedAt()));
    }
}
