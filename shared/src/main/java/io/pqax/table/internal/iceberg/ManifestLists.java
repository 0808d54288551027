package io.pqax.table.internal.iceberg;

import static java.util.function.Predicate.not;

import io.pqax.format.Unknown;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.Entry;
import io.pqax.table.internal.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/**
 * Reads the manifest lists of a table's snapshots. Each list repeats nearly all of the one before, so together they
 * grow with the square of the snapshots. The cache therefore keeps only the current list whole, and of each older one
 * how it differs from its predecessor.
 */
final class ManifestLists {
    private static final String WHOLE = "iceberg-list-2";
    private static final String CHANGE = "iceberg-list-change-1 ";

    /** Lists that are fetched side by side, and so are in memory together. */
    private static final int BATCH = 256;

    private final TableScan scan;
    private final TablePaths paths;
    private final FileIO io;

    /** One object for a manifest, however many lists name it. */
    private final Map<IcebergManifest, IcebergManifest> shared = new ConcurrentHashMap<>();

    /** Exactly one is set: the cached change from the list before, the list itself, or why there is neither. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Fetched(
            byte @Nullable [] change,
            @Nullable List<IcebergManifest> whole,
            @Nullable NotReadException failure) {}

    ManifestLists(TableScan scan, TablePaths paths) {
        this.scan = scan;
        this.paths = paths;
        this.io = new ReadOnlyFileIO(scan.store(), paths);
    }

    /** The list of the current snapshot, in its own order. */
    List<IcebergManifest> ofCurrent(Snapshot snapshot) {
        List<IcebergManifest> manifests = read(snapshot);
        Entry file = fileOf(snapshot);
        if (file != null && scan.cache().isOn() && scan.cache().find(WHOLE, file) == null) {
            BinaryWriter out = new BinaryWriter();
            manifests.forEach(manifest -> manifest.encode(out));
            scan.cache().keep(WHOLE, file, out.toBytes());
        }
        return manifests;
    }

    /**
     * Gives each snapshot, in order, to one of the two actions. The set is only valid during the call.
     *
     * @param snapshots ordered so that most follow their parent
     */
    void forEach(
            List<Snapshot> snapshots,
            BiConsumer<Snapshot, Set<IcebergManifest>> action,
            BiConsumer<Snapshot, NotReadException> onFailure) {
        Set<IcebergManifest> previous = new HashSet<>();
        for (int start = 0; start < snapshots.size(); start += BATCH) {
            List<Integer> batch = IntStream.range(start, Math.min(start + BATCH, snapshots.size()))
                    .boxed()
                    .toList();
            List<Fetched> fetched = scan.workers().map(batch, index -> fetch(snapshots, index));
            for (int index : batch) {
                try {
                    previous = next(previous, fetched.get(index - start), snapshots, index);
                    action.accept(snapshots.get(index), previous);
                } catch (NotReadException failure) {
                    previous = null;
                    onFailure.accept(snapshots.get(index), failure);
                }
            }
        }
    }

    private Fetched fetch(List<Snapshot> snapshots, int index) {
        Entry file = fileOf(snapshots.get(index));
        byte[] change = file == null ? null : scan.cache().find(changeKey(snapshots, index), file);
        try {
            return new Fetched(change, change == null ? read(snapshots.get(index)) : null, null);
        } catch (NotReadException failure) {
            return new Fetched(null, null, failure);
        }
    }

    /** @param previous null if the list before was not read, so that a change from it is of no use */
    private Set<IcebergManifest> next(
            @Nullable Set<IcebergManifest> previous, Fetched fetched, List<Snapshot> snapshots, int index) {
        if (fetched.failure() != null) {
            throw fetched.failure();
        }
        if (fetched.change() != null && previous != null) {
            for (BinaryReader in = new BinaryReader(fetched.change()); in.hasMore(); ) {
                if (in.readFlag()) {
                    previous.add(IcebergManifest.decode(in));
                } else {
                    previous.remove(IcebergManifest.decode(in));
                }
            }
            return previous;
        }
        Snapshot snapshot = snapshots.get(index);
        Set<IcebergManifest> listed = new HashSet<>(fetched.whole() == null ? read(snapshot) : fetched.whole());
        Entry file = fileOf(snapshot);
        if (previous != null && file != null && scan.cache().isOn()) {
            BinaryWriter out = new BinaryWriter();
            listed.stream().filter(not(previous::contains)).forEach(added -> added.encode(out.writeFlag(true)));
            previous.stream().filter(not(listed::contains)).forEach(gone -> gone.encode(out.writeFlag(false)));
            scan.cache().keep(changeKey(snapshots, index), file, out.toBytes());
        }
        return listed;
    }

    /** A change holds only against the very list that it was taken from. */
    private String changeKey(List<Snapshot> snapshots, int index) {
        if (index == 0) {
            return CHANGE;
        }
        Snapshot before = snapshots.get(index - 1);
        Entry file = fileOf(before);
        return CHANGE + before.snapshotId() + (file == null ? "" : " " + file.size() + " " + file.version());
    }

    private @Nullable Entry fileOf(Snapshot snapshot) {
        String location = snapshot.manifestListLocation();
        return location == null ? null : paths.locate(location).file();
    }

    private List<IcebergManifest> read(Snapshot snapshot) {
        if (snapshot.manifestListLocation() == null) {
            return MetadataParsing.safely(() -> embedded(snapshot));
        }
        byte[] cached = scan.cache().find(WHOLE, paths.require(snapshot.manifestListLocation()));
        if (cached == null) {
            return MetadataParsing.safely(() -> parse(snapshot));
        }
        List<IcebergManifest> manifests = new ArrayList<>();
        for (BinaryReader in = new BinaryReader(cached); in.hasMore(); ) {
            manifests.add(IcebergManifest.decode(in));
        }
        return manifests;
    }

    private List<IcebergManifest> parse(Snapshot snapshot) {
        // A snapshot holds on to its list, and thousands of lists fill a small heap, so a copy reads it.
        List<IcebergManifest> manifests =
                SnapshotParser.fromJson(SnapshotParser.toJson(snapshot)).allManifests(io).stream()
                        .map(listed -> shared.computeIfAbsent(IcebergManifest.of(listed), first -> first))
                        .toList();
        // A file that was cut just after its header is valid Avro.
        String summaryCount =
                snapshot.summary() == null ? null : snapshot.summary().get(SnapshotSummary.TOTAL_DATA_FILES_PROP);
        if (manifests.isEmpty() && summaryCount != null && !summaryCount.equals("0")) {
            throw new NotReadException("It is empty although its snapshot has files, so it was cut short.");
        }
        return manifests;
    }

    /** Early version 1 tables name their manifests in the metadata file. */
    private static List<IcebergManifest> embedded(Snapshot snapshot) throws IOException {
        List<IcebergManifest> manifests = new ArrayList<>();
        for (var location :
                JsonUtil.mapper().readTree(SnapshotParser.toJson(snapshot)).path("manifests")) {
            manifests.add(new IcebergManifest(location.asText(), 0, false, 0, Unknown.UNKNOWN, Unknown.UNKNOWN));
        }
        return manifests;
    }
}
