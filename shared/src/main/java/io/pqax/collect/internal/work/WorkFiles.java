package io.pqax.collect.internal.work;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collected;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.collect.internal.totals.IssueLog;
import io.pqax.fabric.WorkspaceNames;
import io.pqax.internal.Json;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the steps of one run pass to each other. A step may run twice, even at once and seeing different versions of a
 * table. So it writes its data under names of its own attempt, and then one file that names them, only if that is
 * absent: the first attempt to finish wins whole.
 */
public final class WorkFiles {
    private static final String SETUP = "setup";
    private static final String DISCOVERY = "discovery";
    private static final String RESULTS = "results";
    private static final String DATA = "data";

    private final WritableStore store;
    private final WritableStore data;

    /** What holds for a whole run, whatever becomes of the settings meanwhile. */
    public record Setup(String address, CollectOptions options, WorkspaceNames names) {}

    /**
     * What the listing found.
     *
     * @param batches the steps that read the tables
     * @param issues of the footprint as a whole
     * @param outage the folders that stayed unlisted for a passing cause
     */
    public record Discovery(List<Step> batches, int items, IssueLog issues, Collected.Outage outage) {}

    /** Tables that one step reads. */
    public record Batch(List<TableRef> tables) {}

    /**
     * What a step made of some tables of a batch. Both collections go by a table's position in it.
     *
     * @param notTables folders that turned out to be no table
     */
    public record BatchResult(
            String batch, Map<Integer, Fragment> fragments, List<Integer> notTables, StepOutcome outcome) {}

    /**
     * A large table, between the steps that read it.
     *
     * @param sliceBytes the heap that one slice takes with its footers
     * @param validUntil the end of the time in which an equal listing gives the same result
     */
    public record SlicedTable(
            String batch,
            int position,
            TableRef table,
            TableDraft.Stored draft,
            Place fileUse,
            List<Place> slices,
            long sliceBytes,
            long validUntil) {}

    public WorkFiles(WritableStore store) {
        this.store = store;
        this.data = store.at(DATA);
    }

    public WorkPacker newAttempt() {
        return new WorkPacker(data);
    }

    /** The run's setup. The first step to ask makes it. */
    public Setup setup(Supplier<Setup> first) {
        byte[] stored = readIfPresent(SETUP);
        return stored == null ? firstToWrite(SETUP, first.get(), Setup.class) : Json.read(stored, Setup.class);
    }

    /** Gives the discovery that won. */
    public Discovery putDiscovery(Discovery discovery) {
        return firstToWrite(DISCOVERY, discovery, Discovery.class);
    }

    public Discovery discovery() {
        return Json.read(store.read(DISCOVERY), Discovery.class);
    }

    public void putBatch(String name, Batch batch) {
        data.put(name, Json.bytes(batch));
    }

    public Batch batch(String name) {
        return Json.read(data.read(name), Batch.class);
    }

    public void putSlicedTable(String name, SlicedTable table) {
        data.put(name, Json.bytes(table));
    }

    public SlicedTable slicedTable(String name) {
        return Json.read(data.read(name), SlicedTable.class);
    }

    public void putFooters(String table, int slice, SliceFooters footers) {
        data.putIfAbsent(footersName(table, slice), footers.encode());
    }

    /** Null if every attempt to read them broke off. */
    public @Nullable SliceFooters footers(String table, int slice) {
        byte[] stored = readIfPresent(DATA + "/" + footersName(table, slice));
        return stored == null ? null : SliceFooters.decode(stored);
    }

    /** Gives the result that won. */
    public BatchResult putResult(Step step, BatchResult result) {
        String name = step.name() + "." + step.outages()
                + (step.only().isEmpty() ? "" : "." + step.only().get(0));
        return firstToWrite(RESULTS + "/" + name, result, BatchResult.class);
    }

    public List<BatchResult> results(Workers workers) {
        List<String> names = orNullIfMissing(() -> store.children(RESULTS).stream()
                .map(Entry::path)
                // A local store writes through hidden files.
                .filter(name -> !name.startsWith("."))
                .toList());
        return workers.map(
                Objects.requireNonNullElse(names, List.of()),
                name -> Json.read(store.read(RESULTS + "/" + name), BatchResult.class));
    }

    public byte[] read(Place place) {
        return data.read(place.file(), place.offset(), place.length());
    }

    /** The bytes of each place, with one request for all that lie in one file. */
    public List<byte[]> readAll(List<Place> places, Workers workers) {
        Map<Place, byte[]> found = new ConcurrentHashMap<>();
        List<List<Place>> byFile = List.copyOf(
                places.stream().collect(Collectors.groupingBy(Place::file)).values());
        workers.forEach(byFile.size(), index -> readTogether(byFile.get(index), found));
        return places.stream().map(found::get).toList();
    }

    private void readTogether(List<Place> places, Map<Place, byte[]> found) {
        int start = places.stream().mapToInt(Place::offset).min().orElseThrow();
        int end = places.stream()
                .mapToInt(place -> place.offset() + place.length())
                .max()
                .orElseThrow();
        byte[] span = read(new Place(places.get(0).file(), start, end - start));
        for (Place place : places) {
            int from = place.offset() - start;
            found.put(place, Arrays.copyOfRange(span, from, from + place.length()));
        }
    }

    private <T> T firstToWrite(String path, T value, Class<T> type) {
        return store.putIfAbsent(path, Json.bytes(value)) ? value : Json.read(store.read(path), type);
    }

    private byte @Nullable [] readIfPresent(String path) {
        return orNullIfMissing(() -> store.read(path));
    }

    private static <T> @Nullable T orNullIfMissing(Supplier<T> request) {
        try {
            return request.get();
        } catch (StorageException failure) {
            if (failure.isMissing()) {
                return null;
            }
            throw failure;
        }
    }

    private static String footersName(String table, int slice) {
        return table + ".footers" + slice;
    }
}
