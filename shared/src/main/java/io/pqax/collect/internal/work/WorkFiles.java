package io.pqax.collect.internal.work;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collected;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.collect.internal.totals.IssueLog;
import io.pqax.fabric.WorkspaceNames;
import io.pqax.internal.Workers;
import io.pqax.storage.internal.OwnFiles;
import io.pqax.storage.internal.WorkFolder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What the steps of one run pass to each other. A step may run twice, even at once and seeing different versions of a
 * table. So it writes its data under names of its own attempt, and then one file that names them, only if that is
 * absent: the first attempt to finish wins whole.
 */
public final class WorkFiles {
    private static final String SETUP = "setup";
    private static final String DISCOVERY = "discovery";
    private static final String RESULTS = "results";
    private static final String TABLES = "tables";

    private final WorkFolder folder;
    private final WorkFolder data;

    /** What holds for a whole run, whatever becomes of the settings meanwhile. */
    public record Setup(String address, CollectOptions options, WorkspaceNames names) {}

    /**
     * What the listing found.
     *
     * @param batches the steps that read the tables
     * @param issues of the footprint as a whole
     * @param outage the folders that stayed unlisted for a passing cause
     */
    public record DiscoveryResult(List<Step> batches, int items, IssueLog issues, Collected.Outage outage) {}

    /** Tables that one step reads. */
    public record TableBatch(List<TableRef> tables) {}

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

    public WorkFiles(WorkFolder folder) {
        this.folder = folder;
        this.data = folder.at("data");
    }

    public WorkPacker newAttempt() {
        return new WorkPacker(data);
    }

    /** The run's setup. The first step to ask makes it. */
    public Setup setup(Supplier<Setup> first) {
        return OwnFiles.ifThere(() -> folder.read(SETUP, Setup.class))
                .orElseGet(() -> folder.firstToWrite(SETUP, first.get(), Setup.class));
    }

    /** Gives the discovery that won. */
    public DiscoveryResult putDiscovery(DiscoveryResult discovery) {
        return folder.firstToWrite(DISCOVERY, discovery, DiscoveryResult.class);
    }

    public DiscoveryResult discovery() {
        return folder.read(DISCOVERY, DiscoveryResult.class);
    }

    public void putBatch(String name, TableBatch batch) {
        folder.at(TABLES).firstToWrite(name, batch, TableBatch.class);
    }

    public TableBatch batch(String name) {
        return folder.at(TABLES).read(name, TableBatch.class);
    }

    public void putSlicedTable(String name, SlicedTable table) {
        folder.at(TABLES).firstToWrite(name, table, SlicedTable.class);
    }

    public SlicedTable slicedTable(String name) {
        return folder.at(TABLES).read(name, SlicedTable.class);
    }

    public void putFooters(String table, int slice, SliceFooters footers) {
        data.putFileIfAbsent(footersName(table, slice), footers.encode());
    }

    /** Empty if every attempt to read them broke off. */
    public Optional<SliceFooters> footers(String table, int slice) {
        return OwnFiles.ifThere(() -> data.readFile(footersName(table, slice))).map(SliceFooters::decode);
    }

    /** Gives the result that won. */
    public BatchResult putResult(Step step, BatchResult result) {
        String name = step.name() + "." + step.outages()
                + (step.only().isEmpty() ? "" : "." + step.only().get(0));
        return folder.at(RESULTS).firstToWrite(name, result, BatchResult.class);
    }

    public List<BatchResult> results(Workers workers) {
        WorkFolder results = folder.at(RESULTS);
        return workers.map(results.names(), name -> results.read(name, BatchResult.class));
    }

    public byte[] read(Place place) {
        return data.readFile(place.file(), place.offset(), place.length());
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

    private static String footersName(String table, int slice) {
        return table + ".footers" + slice;
    }
}
