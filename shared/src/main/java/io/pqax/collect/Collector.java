package io.pqax.collect;

import io.pqax.collect.internal.assemble.Assembly;
import io.pqax.collect.internal.discover.Discovered;
import io.pqax.collect.internal.discover.Lake;
import io.pqax.collect.internal.discover.OpenedTable;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.listing.ListingProgress;
import io.pqax.collect.internal.totals.Drafter;
import io.pqax.collect.internal.totals.FragmentBuilder;
import io.pqax.collect.internal.totals.IssueLog;
import io.pqax.collect.internal.totals.PathMasks;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.Slice;
import io.pqax.collect.internal.work.SliceFooters;
import io.pqax.collect.internal.work.TableDraft;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.fabric.WorkspaceNames;
import io.pqax.internal.Workers;
import io.pqax.internal.facts.MaintenanceFacts;
import io.pqax.storage.RangeReader;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.parquet.FooterException;
import io.pqax.table.internal.parquet.FooterReader;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one collection: discover, collect each table, assemble. A step takes and gives small values and keeps the
 * rest in the work store, so steps may run in different processes, at once, and more than once. {@link #collectAll} runs
 * them in this one.
 *
 * <p>A problem with a table becomes an issue of that table. A step throws only when the work store fails.
 */
public final class Collector {
    private final CollectOptions options;
    private final Storage storage;
    private final WorkFiles work;
    private final @Nullable Cache cache;
    private final Clock clock;
    private final Workers workers;
    private final Lake lake;

    /** @param work a folder for this run alone, which the caller deletes when the run ends: it holds real paths */
    public Collector(
            Source source,
            CollectOptions options,
            Storage storage,
            WritableStore work,
            @Nullable Cache cache,
            Clock clock) {
        this.options = options;
        this.storage = storage;
        this.work = new WorkFiles(work);
        this.cache = cache;
        this.clock = clock;
        this.workers = new Workers(storage.traffic().ceiling());
        this.lake = Lake.of(source, options, storage, work, workers, clock, WorkspaceNames.UNKNOWN);
    }

    /** Told how a run in one process goes, from many threads. */
    public interface Progress {
        Progress SILENT = new Progress() {};

        default void discovered(int tables, int items) {}

        /** A folder turned out to hold more tables than the one that it was counted as, or none. */
        default void revised(int more) {}

        default void collected(TableOutcome table) {}
    }

    /** Runs every step and writes the footprint. */
    public Collected collectAll(Path output, Progress progress) {
        long startedAt = clock.millis();
        List<TableKey> keys = keysOf(discover());
        progress.discovered(keys.size(), (int) keys.stream()
                .map(key -> work.table(key).item().address())
                .distinct()
                .count());
        collectTables(keys, progress);
        return assemble(
                output,
                startedAt,
                clock.millis(),
                storage.traffic().requests(),
                storage.traffic().bytesRead());
    }

    /**
     * Finds the tables.
     *
     * @throws CollectException if the source cannot be listed or has no table
     */
    public List<TableList> discover() {
        Discovered found;
        try {
            ListingProgress listed = lake.list(0);
            for (int step = 1; !listed.isDone() && listed.passingFailure() == null; step++) {
                listed = lake.list(step);
            }
            found = lake.discover();
        } catch (StorageException failure) {
            throw new CollectException("The source could not be listed. " + failure.getMessage(), false);
        }
        if (found.tables().isEmpty() && !found.hasLooseFiles()) {
            throw CollectException.noTable(issuesOf(found));
        }
        return work.putRootSearch(found.tables(), issuesOf(found));
    }

    /** Reads a table's metadata and, unless it is large, its footers. */
    public TableOutcome collectTable(TableKey key) {
        TableRef table = work.table(key);
        OpenedTable reading = read(table);
        if (reading != null) {
            return withinHeap(key, () -> draft(key, table, reading));
        }
        return new TableOutcome(table.label(), 0, true, work.putSearch(key, List.of(), new IssueLog()), 0, 0);
    }

    /** Reads the footers of one slice of a large table. */
    public void readSlice(TableKey key, int number) {
        TableRef table = work.table(key);
        TableDraft draft = work.draft(key);
        Slice slice = work.slice(draft.attempt(), number);
        try {
            work.putFooters(
                    draft.attempt(), number, readFooters(table, lake.files(table), slice, number, draft.slices()));
        } catch (OutOfMemoryError full) {
            work.putFooters(draft.attempt(), number, SliceFooters.failed(slice, FooterException.overHeap()));
        }
    }

    /** Totals a large table once all its slices are read. */
    public TableOutcome finishTable(TableKey key) {
        return withinHeap(key, () -> {
            TableDraft draft = work.draft(key);
            FragmentBuilder builder = new FragmentBuilder(draft, options, work);
            for (int number = 0; number < draft.slices(); number++) {
                builder.add(work.slice(draft.attempt(), number), work.footers(draft.attempt(), number));
            }
            return publish(key, builder.finish());
        });
    }

    /**
     * Writes the footprint and validates it. A table whose steps never finished becomes an issue.
     *
     * @throws CollectException if every folder that looked like a table turned out not to be one
     */
    public Collected assemble(Path output, long startedAt, long completedAt, long requests, long bytesRead) {
        Assembly assembly = new Assembly(work, options, workers, lake);
        Collected collected = assembly.write(output, startedAt, completedAt, requests, bytesRead);
        if (cache != null && options.selection().only().isEmpty() && assembly.sawEveryTable()) {
            cache.evict(assembly.slicesByTable(), options.selection(), clock.millis());
        }
        return collected;
    }

    private static List<TableKey> keysOf(List<TableList> lists) {
        return lists.stream().flatMap(list -> list.keys().stream()).toList();
    }

    private void collectTables(List<TableKey> keys, Progress progress) {
        workers.forEach(keys.size(), index -> {
            TableKey key = keys.get(index);
            TableOutcome outcome = collectTable(key);
            if (outcome.isSearched()) {
                List<TableKey> inside = keysOf(outcome.more());
                progress.revised(inside.size() - 1);
                collectTables(inside, progress);
                return;
            }
            // A second slice fills the gaps while one is loaded or stored; more would only take memory.
            new Workers(2).forEach(outcome.slices(), slice -> readSlice(key, slice));
            progress.collected(outcome.slices() > 0 ? finishTable(key) : outcome);
        });
    }

    private @Nullable OpenedTable read(TableRef table) {
        try {
            Function<ParseCache, @Nullable OpenedTable> reading = parsed -> lake.read(table, parsed);
            return cache == null ? reading.apply(ParseCache.OFF) : cache.withLog(table, options.selection(), reading);
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
            return unread(table, failure);
        }
    }

    private OpenedTable unread(TableRef table, Throwable why) {
        return new OpenedTable(OpenedTable.unread(OpenedTable.explain(why)), file -> 0, lake.files(table), null);
    }

    private TableOutcome withinHeap(TableKey key, Supplier<TableOutcome> step) {
        try {
            return step.get();
        } catch (OutOfMemoryError full) {
            TableRef table = work.table(key);
            return draft(key, table, unread(table, full));
        }
    }

    private TableOutcome draft(TableKey key, TableRef table, OpenedTable reading) {
        String attempt = WorkFiles.newAttempt();
        Snapshot snapshot = reading.snapshot();
        List<String> outside = new ArrayList<>(snapshot.outsideFiles());
        if (snapshot.files() != null) {
            MaintenanceFacts.record(snapshot);
            snapshot.files().stream()
                    .filter(DataFile::isOutside)
                    .map(DataFile::path)
                    .forEach(outside::add);
        }
        work.putCloneEvidence(attempt, snapshot.reclaimable(), outside);
        Drafter drafter = new Drafter(snapshot, options, reading.versions());
        if (drafter.sliceCount() > 1) {
            for (int number = 0; number < drafter.sliceCount(); number++) {
                work.putSlice(attempt, number, drafter.slice(number));
            }
            return new TableOutcome(
                    table.label(),
                    work.putDraft(key, drafter.draft(attempt, reading.fingerprint()))
                            .slices(),
                    false,
                    List.of(),
                    0,
                    0);
        }
        Slice slice = drafter.sliceCount() == 0 ? Slice.empty() : drafter.slice(0);
        FragmentBuilder builder = new FragmentBuilder(drafter.draft(attempt, reading.fingerprint()), options, work);
        builder.add(slice, readFooters(table, reading.files(), slice, 0, 1));
        return publish(key, builder.finish());
    }

    private SliceFooters readFooters(TableRef table, RangeReader files, Slice slice, int number, int slices) {
        Function<ParseCache, SliceFooters> reading =
                parsed -> SliceFooters.read(slice, new FooterReader(files, options.read(), parsed), workers);
        return cache == null || slice.wanted().isEmpty()
                ? reading.apply(ParseCache.OFF)
                : cache.withFooters(table, options.selection(), number, slices, reading);
    }

    private TableOutcome publish(TableKey key, Fragment fragment) {
        work.putFragment(key, fragment);
        return new TableOutcome(work.table(key).label(), 0, false, List.of(), fragment.footers(), fragment.issues());
    }

    private IssueLog issuesOf(Discovered found) {
        IssueLog issues = new IssueLog();
        issues.addMasked(found.issues(), new PathMasks(options.partitionValues()));
        return issues;
    }
}
