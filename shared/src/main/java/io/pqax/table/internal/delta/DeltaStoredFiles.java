package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.isKnown;

import io.pqax.format.fields.TableFields;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.StoredBytes;
import io.pqax.table.internal.StoredBytes.Part;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.parquet.ParquetProbe;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Splits what a table's folder stores by VACUUM's rules: live, kept for time travel, or reclaimable now. */
final class DeltaStoredFiles {
    private final TableScan scan;
    private final List<Entry> files;
    private final Snapshot snapshot;
    private final Replay replay;
    private final TableFolders folders;
    private final long retention;

    /** The positions in the listing of the files that VACUUM deletes, now or once they are old enough. */
    private final int[] dead;

    DeltaStoredFiles(TableScan scan, Snapshot snapshot, Replay replay, TableFolders folders, long retention) {
        this.scan = scan;
        this.files = scan.listing().files();
        this.snapshot = snapshot;
        this.replay = replay;
        this.folders = folders;
        this.retention = retention;
        this.dead = IntStream.range(0, files.size()).filter(this::isDead).toArray();
    }

    /**
     * @param isCurrent whether the replayed version is surely the newest, so that what it does not name is dead
     * @param isTrusted whether nothing else speaks against deleting
     */
    void record(boolean isCurrent, boolean isTrusted) {
        snapshot.table().set(TableFields.MISSING_FILE_COUNT, replay.missingCount());
        snapshot.checkFileSizes();
        Set<Entry> probed = isCurrent ? probeFilesWithoutSuffix() : Set.of();
        if (isCurrent) {
            List<Entry> unreferenced = Arrays.stream(dead)
                    .filter(position -> isParquet(position, probed))
                    .mapToObj(files::get)
                    .filter(file -> folders.isPlaceOfData(file.path()))
                    .toList();
            snapshot.setTotals(TableFields.UNREFERENCED_FILE_COUNT, TableFields.UNREFERENCED_FILE_SIZE, unreferenced);
        }
        boolean areDeadKnown = isCurrent
                && isTrusted
                && isKnown(retention)
                && replay.isConsistent()
                && replay.missingCount() == 0
                && !mayHaveAlias();
        StoredBytes.split(
                scan.listing(), snapshot, areDeadKnown ? StoredBytes.ALL : StoredBytes.WITHOUT_DEAD, this::partOf);
        if (areDeadKnown) {
            recordFreeTimes();
            // A file of any age counts, since it may be old enough by the time that a VACUUM runs.
            long foreign = Arrays.stream(dead)
                    .filter(position -> !replay.isNamed(position))
                    .mapToObj(files::get)
                    .filter(file -> !folders.looksOwn(file) && !probed.contains(file))
                    .count();
            snapshot.table().set(TableFields.FOREIGN_FILE_COUNT, foreign + folders.shortcutCount());
        }
    }

    private boolean isDead(int position) {
        String path = files.get(position).path();
        return !replay.isLive(position) && !folders.isLog(path) && !folders.isHiddenFromVacuum(path);
    }

    private Part partOf(int position) {
        if (replay.isLive(position)) {
            return Part.LIVE;
        }
        if (Arrays.binarySearch(dead, position) >= 0) {
            return freeAt(position) > scan.listedAt() ? Part.TIME_TRAVEL : Part.RECLAIMABLE;
        }
        return folders.isLog(files.get(position).path()) ? Part.LOG : Part.OTHER;
    }

    /** Trino and Hive give their files no suffix. Those that the log no longer names must be looked into. */
    private Set<Entry> probeFilesWithoutSuffix() {
        return new ParquetProbe(scan, snapshot)
                .provenAmong(Arrays.stream(dead)
                        .filter(position -> !replay.isNamed(position))
                        .mapToObj(files::get)
                        .filter(file -> ParquetProbe.mayBeParquet(file) && folders.isInOwnFolder(file.path()))
                        .toList());
    }

    private boolean isParquet(int position, Set<Entry> probed) {
        Entry file = files.get(position);
        return replay.hasTombstone(position) || ParquetProbe.hasParquetSuffix(file.name()) || probed.contains(file);
    }

    /** The log may know this folder by another address, such as a workspace's id for its name. */
    private boolean mayHaveAlias() {
        Set<String> outsideNames =
                replay.outsidePaths().stream().map(Entry::nameOf).collect(Collectors.toSet());
        return !outsideNames.isEmpty()
                && Arrays.stream(dead)
                        .anyMatch(position ->
                                outsideNames.contains(files.get(position).name()));
    }

    private void recordFreeTimes() {
        long[] times = Arrays.stream(dead)
                .mapToLong(this::freeAt)
                .filter(time -> time > scan.listedAt())
                .toArray();
        StoredBytes.recordFreeTimes(snapshot, Arrays.stream(times));
        Arrays.stream(times).forEach(snapshot::changesAt);
    }

    private long freeAt(int position) {
        long written = files.get(position).modifiedAt();
        // Azure lists times cut to the second.
        long latestWrite = written % 1000 == 0 ? written + 999 : written;
        return StoredBytes.agedAt(Math.max(latestWrite, replay.retainedSince(position)), retention);
    }
}
