package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.isKnown;
import static io.pqax.format.Unknown.orElse;

import io.pqax.format.Row;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.TableFields;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.delta.LogListing.Commit;
import io.pqax.table.internal.delta.actions.Actions;
import io.pqax.table.internal.delta.actions.CommitInfo;
import io.pqax.table.internal.delta.actions.Struct;
import java.util.NavigableMap;

/** Writes a table's version and the commits that were read into its snapshot. */
final class CommitHistory {
    private CommitHistory() {}

    static void record(Log log, Snapshot snapshot) {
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

    private static long timeOf(Commit commit, Log log) {
        Actions actions = log.actionsOf(commit);
        CommitInfo info = actions == null ? null : actions.info();
        return orElse(
                info == null ? UNKNOWN : info.timestamp(),
                Struct.timeOrUnknown(commit.file().modifiedAt()));
    }
}
