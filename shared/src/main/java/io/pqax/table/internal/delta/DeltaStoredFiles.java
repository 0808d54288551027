package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.isKnown;
import static io.pqax.table.internal.MetadataFolders.DELTA_LOG;

import io.pqax.format.fields.TableFields;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Splits what a table's folder stores by VACUUM's rules: live, kept for time travel, or reclaimable now. */
final class DeltaStoredFiles {
    private final Replay replay;
    private final TableFolders folders;
    private final long cutoff;
    private final Set<String> outsideNames = new HashSet<>();
    private final List<Entry> unreferenced = new ArrayList<>();
    private final List<Entry> timeTravel = new ArrayList<>();
    private final List<Entry> reclaimable = new ArrayList<>();
    private long liveSize;
    private long foreignCount;
    private boolean mayHaveAlias;

    DeltaStoredFiles(List<Entry> listed, Replay replay, TableFolders folders, long cutoff) {
        this.replay = replay;
        this.folders = folders;
        this.cutoff = cutoff;
        replay.outsidePaths().forEach(path -> outsideNames.add(Entry.nameOf(path)));
        for (int position = 0; position < listed.size(); position++) {
            Entry file = listed.get(position);
            if (folders.isBehindShortcut(file.path())) {
                continue;
            }
            if (replay.isLive(position)) {
                liveSize += file.size();
            } else if (!file.path().startsWith(DELTA_LOG + "/")) {
                addDead(position, file);
            }
        }
    }

    private void addDead(int position, Entry file) {
        if (folders.isDataFile(file.path())) {
            unreferenced.add(file);
        }
        if (folders.isHiddenFromVacuum(file.path())) {
            return;
        }
        if (replay.isRetained(position) || latestWrite(file) >= cutoff) {
            timeTravel.add(file);
            return;
        }
        reclaimable.add(file);
        foreignCount += !replay.hasTombstone(position) && folders.looksForeign(file.path()) ? 1 : 0;
        // The log may know this folder by another address, such as a workspace's id for its name.
        mayHaveAlias |= outsideNames.contains(file.name());
    }

    /** Azure lists times cut to the second. */
    private static long latestWrite(Entry file) {
        return file.modifiedAt() % 1000 == 0 ? file.modifiedAt() + 999 : file.modifiedAt();
    }

    /**
     * @param isCurrent whether the replayed version is surely the newest, so that what it does not name is dead
     * @param isTrusted whether nothing else in the log speaks against deleting
     */
    void record(Snapshot snapshot, boolean isCurrent, boolean isTrusted) {
        snapshot.table()
                .set(TableFields.STORED_LIVE_SIZE, liveSize)
                .set(TableFields.MISSING_FILE_COUNT, replay.missingCount());
        if (!isCurrent) {
            return;
        }
        snapshot.setTotals(TableFields.UNREFERENCED_FILE_COUNT, TableFields.UNREFERENCED_FILE_SIZE, unreferenced);
        if (isTrusted && isKnown(cutoff) && replay.isConsistent() && replay.missingCount() == 0 && !mayHaveAlias) {
            snapshot.setTotals(TableFields.TIME_TRAVEL_FILE_COUNT, TableFields.TIME_TRAVEL_SIZE, timeTravel);
            snapshot.setTotals(TableFields.RECLAIMABLE_FILE_COUNT, TableFields.RECLAIMABLE_SIZE, reclaimable);
            // VACUUM would list through a shortcut in the folder, and delete at its target.
            snapshot.table().set(TableFields.FOREIGN_FILE_COUNT, foreignCount + folders.shortcutCount());
            snapshot.reclaimable().addAll(reclaimable);
        }
    }
}
