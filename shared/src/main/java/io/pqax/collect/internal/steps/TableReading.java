package io.pqax.collect.internal.steps;

import io.pqax.collect.internal.cache.TableCache;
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
import io.pqax.internal.Memory;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt to read one table. A problem with the table becomes its issue; only the work store's is thrown. */
final class TableReading {
    /** The heap that one file of a slice takes, and one column chunk: as read, in the cache and in a work file. */
    private static final long FILE_BYTES = 1_000;

    private static final long CHUNK_BYTES = 100;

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
        return Memory.orElse(this::reuseOrRead, () -> unread(OpenedTable.OVER_HEAP));
    }

    private Result reuseOrRead() {
        Fragment unchanged = cache.reuse(attempt);
        if (unchanged != null) {
            return new Finished(unchanged);
        }
        OpenedTable opened = cache.withLog(this::open);
        if (opened == null) {
            return new NoTable();
        }
        String outage = outageIn(step, opened.snapshot().issues().stream());
        return outage != null ? new PutOff(outage) : finish(opened);
    }

    /** The first passing failure, if the step may still come back for it. */
    static @Nullable String outageIn(Step step, Stream<Issue> issues) {
        return step.mayWait()
                ? issues.filter(Issue::isPassing)
                        .map(Issue::message)
                        .findFirst()
                        .orElse(null)
                : null;
    }

    private @Nullable OpenedTable open(ParseCache parsed) {
        try {
            return context.lake().read(table, parsed);
        } catch (RuntimeException | StackOverflowError failure) {
            Snapshot unread = OpenedTable.unread(table, OpenedTable.explain(failure));
            return new OpenedTable(unread, file -> null, context.lake().files(table), null);
        }
    }

    private Finished unread(Issue why) {
        return new Finished(FragmentBuilder.withoutFiles(OpenedTable.unread(table, why), context.options(), attempt));
    }

    private Result finish(OpenedTable opened) {
        Snapshot snapshot = opened.snapshot();
        Drafter drafter = new Drafter(snapshot, context.options(), opened.stored(), table.footerSample());
        if (drafter.sliceCount() > 1) {
            return slice(drafter, opened);
        }
        Slice slice = drafter.sliceCount() == 0 ? Slice.empty() : drafter.slice(0);
        SliceFooters footers = cache.withFooters(0, 1, parsed -> context.readFooters(slice, opened.files(), parsed));
        String outage = outageIn(step, footers.failures());
        if (outage != null) {
            return new PutOff(outage);
        }
        FragmentWriter writer = new FragmentWriter(attempt, cache);
        FragmentBuilder builder = new FragmentBuilder(drafter.draft(opened.fingerprint()), context.options(), writer);
        builder.add(slice, footers);
        return new Finished(writer.finish(builder.finish(FileUse.of(snapshot)), snapshot.validUntil()));
    }

    private Sliced slice(Drafter drafter, OpenedTable opened) {
        Snapshot snapshot = opened.snapshot();
        String name = attempt.newName();
        List<Place> slices = new ArrayList<>();
        List<Step> steps = new ArrayList<>();
        long mostFiles = 0;
        for (int number = 0; number < drafter.sliceCount(); number++) {
            Slice slice = drafter.slice(number);
            mostFiles = Math.max(mostFiles, slice.files().size());
            slices.add(attempt.add(slice.encode()));
            steps.add(Step.of(Step.Kind.READ_SLICE, name, number));
        }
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
