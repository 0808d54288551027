package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.greatest;
import static io.pqax.format.Unknown.least;
import static io.pqax.format.Unknown.orElse;
import static io.pqax.format.Unknown.plus;

import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Workers;
import io.pqax.storage.internal.Uris;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.delta.actions.Actions;
import io.pqax.table.internal.delta.actions.AddFile;
import io.pqax.table.internal.delta.actions.DeletionVector;
import io.pqax.table.internal.delta.actions.FileAction;
import io.pqax.table.internal.delta.actions.FileBatch;
import io.pqax.table.internal.delta.actions.RemoveFile;
import io.pqax.table.internal.delta.actions.Struct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * Finds the live files and the tombstones. A logical file is a path and a deletion vector, and the newest action on it
 * wins. Going from the newest action to the oldest, the first one met decides, so nothing is ever undone.
 */
final class Replay {
    /** Small commits are taken together, since a change of threads costs more than a few actions. */
    private static final int FEWEST_AT_A_TIME = 1_000;

    private final Snapshot snapshot;
    private final TableLayout layout;
    private final PathIndex paths;
    private final long listedAt;
    private final long cutoff;

    private final BitSet decidedWithoutVector = new BitSet();
    private final Set<String> decidedWithVector = new HashSet<>();
    private final Map<Integer, Tombstone> tombstones = new HashMap<>();
    private final BitSet liveData = new BitSet();
    private final BitSet liveVectors = new BitSet();
    /** For each file that a tombstone within the retention names, or whose vector it names: the latest removal. */
    private final Map<Integer, Long> retained = new HashMap<>();

    private final BitSet named = new BitSet();
    private final BitSet missing = new BitSet();
    private boolean isConsistent = true;

    /** @param position of the action's file in the listing; negative if it is not there */
    private record Located(FileAction action, String loggedPath, int position) {}

    private static final class Tombstone {
        private long size = UNKNOWN;
        private long removedAt = UNKNOWN;
    }

    /** @param cutoff a file removed at or after this time is kept for time travel */
    Replay(TableScan scan, Snapshot snapshot, TableLayout layout, long cutoff) {
        this.snapshot = snapshot;
        this.layout = layout;
        this.paths = new PathIndex(scan.store().location(), scan.listing());
        this.listedAt = scan.listedAt();
        this.cutoff = cutoff;
    }

    /** Uses up the file actions, so that their memory is freed as the snapshot grows. */
    void run(List<Actions> newestFirst, Workers workers) {
        Queue<byte[]> batches = new ArrayDeque<>();
        for (Actions file : newestFirst) {
            Collections.reverse(file.batches());
            batches.addAll(file.batches());
            file.batches().clear();
        }
        workers.pipeline(() -> !batches.isEmpty(), () -> locateNext(batches), actions -> actions.forEach(this::apply));
        layout.finish();
        totalTombstones();
    }

    /** The next actions, newest first. It changes nothing here, so it can run ahead. */
    private List<Located> locateNext(Queue<byte[]> batches) {
        List<Located> located = new ArrayList<>();
        while (located.size() < FEWEST_AT_A_TIME && !batches.isEmpty()) {
            List<FileAction> actions = FileBatch.decode(batches.remove());
            Collections.reverse(actions);
            actions.forEach(action -> located.add(locate(action)));
        }
        return located;
    }

    private Located locate(FileAction action) {
        String loggedPath = Uris.decode(action.path());
        int position = paths.positionOf(loggedPath);
        boolean isAsListed = position >= 0 && loggedPath.equals(paths.path(position));
        return new Located(action, isAsListed ? paths.path(position) : loggedPath, position);
    }

    private void apply(Located located) {
        FileAction action = located.action;
        String loggedPath = located.loggedPath;
        int id = located.position >= 0 ? located.position : paths.idOf(loggedPath);
        named.set(id);
        DeletionVector vector = action.vector();
        if (vector != null && vector.isAtAbsolutePath()) {
            // A clone's older versions need the source's vectors, whenever they were replaced.
            vectorFileOf(action);
        }
        boolean decides =
                vector == null ? !decidedWithoutVector.get(id) : decidedWithVector.add(id + " " + vector.id());
        if (vector == null) {
            decidedWithoutVector.set(id);
        }
        if (action instanceof AddFile add) {
            if (decides) {
                addLive(id, loggedPath, add);
                return;
            }
            layout.checkStats(add);
        }
        if (decides && action instanceof RemoveFile remove) {
            addTombstone(id, remove);
        }
        // Older actions fill in what the deciding remove left out.
        Tombstone tombstone = tombstones.get(id);
        if (tombstone != null) {
            tombstone.size = orElse(tombstone.size, action.size());
            if (action instanceof RemoveFile remove) {
                tombstone.removedAt = orElse(tombstone.removedAt, Struct.timeOrUnknown(remove.removedAt()));
            }
        }
    }

    private void addTombstone(int id, RemoveFile remove) {
        tombstones.putIfAbsent(id, new Tombstone());
        if (remove.removedAt() >= cutoff) {
            retained.merge(id, remove.removedAt(), Math::max);
            int vectorFile = vectorFileOf(remove);
            if (vectorFile >= 0) {
                retained.merge(vectorFile, remove.removedAt(), Math::max);
            }
        }
    }

    private void addLive(int id, String loggedPath, AddFile add) {
        String path = paths.path(id);
        int vectorFile = vectorFileOf(add);
        if (vectorFile >= 0) {
            liveVectors.set(vectorFile);
        }
        if (liveData.get(id)) {
            reportInconsistent(id, "The log has two live entries for this file. The newer one is counted.");
            return;
        }
        liveData.set(id);
        layout.add(add, path, loggedPath.equals(path) ? path : loggedPath, paths.isOutside(id), paths.entry(id));
        // A listing takes time, and may have passed a folder before a file was written into it.
        if (add.modifiedAt() < listedAt) {
            markIfMissing(id);
            markIfMissing(vectorFile);
        } else {
            snapshot.changesAt(add.modifiedAt() + 1);
        }
    }

    private void markIfMissing(int id) {
        if (id >= 0 && paths.isMissing(id)) {
            missing.set(id);
        }
    }

    /** Returns the id of the file that holds the action's vector; negative if there is none. */
    private int vectorFileOf(FileAction action) {
        DeletionVector vector = action.vector();
        if (vector == null || vector.isInline()) {
            return -1;
        }
        String file = vector.file();
        if (file == null) {
            reportInconsistent(
                    paths.idOf(Uris.decode(action.path())), "This file's deletion vector names no valid place.");
            return -1;
        }
        return paths.idOf(file);
    }

    private void reportInconsistent(int id, String cause) {
        isConsistent = false;
        snapshot.report(
                IssueCode.DELTA_LOG_INCONSISTENT,
                paths.path(id),
                cause + " No deletion is advised until the table is rewritten.");
    }

    private void totalTombstones() {
        long count = 0;
        long size = 0;
        long oldest = UNKNOWN;
        long newest = UNKNOWN;
        for (Map.Entry<Integer, Tombstone> entry : tombstones.entrySet()) {
            if (!liveData.get(entry.getKey())) {
                Tombstone tombstone = entry.getValue();
                count++;
                size = plus(size, tombstone.size);
                oldest = least(oldest, tombstone.removedAt);
                newest = greatest(newest, tombstone.removedAt);
            }
        }
        snapshot.table()
                .set(TableFields.NON_LIVE_FILE_COUNT, count)
                .set(TableFields.NON_LIVE_FILE_SIZE, Struct.countOrUnknown(size))
                .set(TableFields.NON_LIVE_OLDEST_REMOVED_AT, oldest)
                .set(TableFields.NON_LIVE_NEWEST_REMOVED_AT, newest);
    }

    /** Whether the file at this position of the listing is a live data file, or holds the vector of one. */
    boolean isLive(int position) {
        return liveData.get(position) || liveVectors.get(position);
    }

    /** When the file, or a vector in it, was last removed; unknown unless that is within the retention. */
    long retainedSince(int position) {
        return retained.getOrDefault(position, UNKNOWN);
    }

    /** Whether any action that was replayed names the file. */
    boolean isNamed(int position) {
        return named.get(position) || liveVectors.get(position) || retained.containsKey(position);
    }

    boolean hasTombstone(int position) {
        return tombstones.containsKey(position);
    }

    boolean isConsistent() {
        return isConsistent;
    }

    /** Live data and deletion vector files that the listing lacks. */
    int missingCount() {
        return missing.cardinality();
    }

    long outsideDataCount() {
        return liveData.stream().filter(paths::isOutside).count();
    }

    /** Every path outside the table that the log names, in any version. */
    List<String> outsidePaths() {
        return paths.outsideIds().mapToObj(paths::path).toList();
    }

    /** The same, less the live data files. */
    List<String> outsidePathsBesidesData() {
        return paths.outsideIds()
                .filter(id -> !liveData.get(id))
                .mapToObj(paths::path)
                .toList();
    }
}
