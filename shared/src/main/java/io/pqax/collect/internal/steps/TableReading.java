package io.pqax.collect.internal.steps;

import io.pqax.collect.internal.cache.TableCache;
import io.pqax.collect.internal.discover.ListedFiles;
import io.pqax.collect.internal.discover.OpenedTable;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.totals.Drafter;
import io.pqax.collect.internal.totals.FragmentBuilder;
import io.pqax.collect.internal.work.FileUse;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.Place;
import io.pqax.collect.internal.work.Slice;
import io.pqax.collect.internal.work.SliceFooters;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.collect.internal.work.WorkPacker;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Memory;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attempt to read one table. A problem with the table becomes its issue; only the work store's is thrown. */
final class TableReading {
    /** The heap that one file of a slice takes, and one column chunk: as read, in the cache and in a work file. */
    private static final long FILE_BYTES = 1_000;

    private static final long CHUNK_BYTES = 100;

    /** After this long, a file that cannot be read may well have been replaced since it was listed. */
    private static final Duration FRESH_LISTING = Duration.ofMinutes(1);

    private static final Set<IssueCode> SIGNS_OF_A_GONE_FILE = EnumSet.of(
            IssueCode.FOOTER_NOT_READ,
            IssueCode.DELTA_COMMIT_NOT_READ,
            IssueCode.DELTA_CHECKPOINT_NOT_READ,
            IssueCode.ICEBERG_METADATA_NOT_READ,
            IssueCode.ICEBERG_MANIFEST_NOT_READ);

    private final StepContext context;
    private final Step step;
    private final int position;
    private final TableRef table;
    private final WorkPacker attempt;
    private final TableCache cache;

    /** What became of the table. */
    sealed interface Result {}

    record Finished(Fragment fragment) implements Result {}

    /** The table is large, and these steps go on with it. */
    record Sliced(List<Step> steps) implements Result {}

    /** Storage is failing in a way that may pass. */
    record PutOff(String cause) implements Result {}

    record NoTable() implements Result {}

    /** @param position of the table in the step's batch */
    TableReading(StepContext context, Step step, int position, TableRef table, WorkPacker attempt, TableCache cache) {
        this.context = context;
        this.step = step;
        this.position = position;
        this.table = table;
        this.attempt = attempt;
        this.cache = cache;
    }

    Result run() {
        try {
            return Memory.orElse(this::reuseOrRead, () -> unread(OpenedTable.OVER_HEAP));
        } catch (StorageException ofTheWorkStore) {
            throw ofTheWorkStore;
        } catch (RuntimeException | StackOverflowError fault) {
            return unread(OpenedTable.explain(fault));
        }
    }

    private Result reuseOrRead() {
        Fragment unchanged = cache.reuse(attempt);
        return unchanged != null ? new Finished(unchanged) : read(table);
    }

    private Result read(TableRef asListed) {
        OpenedTable opened = cache.withLog(parsed -> open(asListed, parsed));
        if (opened == null) {
            return new NoTable();
        }
        Snapshot snapshot = opened.snapshot();
        Result interruption = interruption(asListed, snapshot.issues());
        if (interruption != null) {
            return interruption;
        }
        Drafter drafter = new Drafter(snapshot, context.options(), opened.stored(), table.footerSample());
        if (drafter.sliceCount() > 1) {
            return slice(drafter, opened);
        }
        Slice slice = drafter.hasMoreSlices() ? drafter.nextSlice() : Slice.empty();
        SliceFooters footers = cache.withFooters(0, 1, parsed -> context.readFooters(slice, opened.files(), parsed));
        interruption = interruption(asListed, footers.failures());
        if (interruption != null) {
            return interruption;
        }
        FragmentWriter writer = new FragmentWriter(attempt, cache);
        FragmentBuilder builder = new FragmentBuilder(drafter.draft(opened.fingerprint()), context.options(), writer);
        builder.add(slice, footers, context.workers());
        return new Finished(writer.finish(builder.finish(FileUse.of(snapshot)), snapshot.validUntil()));
    }

    /** Null if the reading goes on with these issues. An outage puts it off, and an old listing starts it again. */
    private @Nullable Result interruption(TableRef asListed, List<Issue> issues) {
        String outage = outageIn(step, issues);
        if (outage != null) {
            return new PutOff(outage);
        }
        ListedFiles listed = asListed.listed();
        boolean mayBeStale = listed != null
                && context.clock().millis() - listed.listedAt() > FRESH_LISTING.toMillis()
                && issues.stream().anyMatch(issue -> SIGNS_OF_A_GONE_FILE.contains(issue.code()));
        return mayBeStale ? read(table.withoutListing()) : null;
    }

    /** The first passing failure, if the step may still come back for it. */
    static @Nullable String outageIn(Step step, List<Issue> issues) {
        return step.mayWait()
                ? issues.stream()
                        .filter(Issue::isPassing)
                        .map(Issue::message)
                        .findFirst()
                        .orElse(null)
                : null;
    }

    private @Nullable OpenedTable open(TableRef asListed, ParseCache parsed) {
        try {
            return context.lake().read(asListed, parsed);
        } catch (StorageException failure) {
            Snapshot unread = OpenedTable.unread(table, OpenedTable.explain(failure));
            return new OpenedTable(unread, file -> null, context.lake().files(table), null);
        }
    }

    private Finished unread(Issue why) {
        return new Finished(FragmentBuilder.withoutFiles(OpenedTable.unread(table, why), context.options(), attempt));
    }

    private Sliced slice(Drafter drafter, OpenedTable opened) {
        Snapshot snapshot = opened.snapshot();
        String name = attempt.newName();
        List<Place> slices = new ArrayList<>();
        List<Step> steps = new ArrayList<>();
        long mostFiles = drafter.largestSlice();
        context.workers().pipeline(drafter::hasMoreSlices, drafter::nextSlice, slice -> {
            steps.add(Step.of(Step.Kind.READ_SLICE, name, slices.size()));
            slices.add(attempt.add(slice.encode()));
        });
        steps.add(Step.of(Step.Kind.FINISH_TABLE, name, 0));
        long columns = snapshot.rows().rows(ColumnFields.SCHEMA).size();
        context.work()
                .putSlicedTable(
                        name,
                        new WorkFiles.SlicedTable(
                                step.name(),
                                position,
                                table,
                                drafter.draft(opened.fingerprint()).store(attempt),
                                attempt.add(FileUse.of(snapshot).encode()),
                                slices,
                                mostFiles * (FILE_BYTES + columns * CHUNK_BYTES),
                                snapshot.validUntil()));
        return new Sliced(steps);
    }
}
