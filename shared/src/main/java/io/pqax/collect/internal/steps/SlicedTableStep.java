package io.pqax.collect.internal.steps;

import io.pqax.collect.internal.cache.TableCache;
import io.pqax.collect.internal.discover.OpenedTable;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.collect.internal.totals.FragmentBuilder;
import io.pqax.collect.internal.work.FileUse;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.Slice;
import io.pqax.collect.internal.work.SliceFooters;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.collect.internal.work.WorkPacker;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Memory;
import io.pqax.storage.RangeReader;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.parquet.FooterException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The later steps of a large table: one for the footers of each slice, and one that totals them. */
final class SlicedTableStep {
    private static final Issue BROKE_OFF = new Issue(
            IssueCode.FOOTER_NOT_READ,
            null,
            "Every attempt to read the footer broke off. The run's log says why.",
            true);

    private final StepContext context;
    private final Step step;
    private final WorkFiles.SlicedTable table;

    SlicedTableStep(StepContext context, Step step) {
        this.context = context;
        this.step = step;
        this.table = context.work().slicedTable(step.name());
    }

    StepOutcome readSlice() {
        return withinHeap(this::readFooters, () -> {
            Issue overHeap = FooterException.overHeap().toIssue(null);
            return store(SliceFooters.failed(slice(step.number()), overHeap));
        });
    }

    StepOutcome finishTable() {
        return withinHeap(this::total, () -> {
            WorkPacker attempt = context.work().newAttempt();
            Snapshot unread = OpenedTable.unread(table.table(), OpenedTable.OVER_HEAP);
            return publish(FragmentBuilder.withoutFiles(unread, context.options(), attempt), attempt);
        });
    }

    /** If the heap runs out, the work is tried once more: alone, and without the cache. */
    private StepOutcome withinHeap(Function<TableCache, StepOutcome> work, Supplier<StepOutcome> whenFull) {
        TableCache off = TableCache.off(table.table(), context.options());
        TableCache cache = context.cache() == null ? off : context.cache().unpacked(table.table());
        return Memory.orElse(
                () -> Memory.forTables(table.sliceBytes(), () -> work.apply(cache)),
                () -> Memory.forTables(Memory.HEAP, () -> Memory.orElse(() -> work.apply(off), whenFull)));
    }

    private StepOutcome readFooters(TableCache cache) {
        Slice slice = slice(step.number());
        RangeReader files = context.lake().files(table.table());
        SliceFooters footers = cache.withFooters(
                step.number(), table.slices().size(), parsed -> context.readFooters(slice, files, parsed));
        String outage = TableReading.outageIn(step, footers.failures());
        return outage != null ? step.putOff(context.retries(), outage) : store(footers);
    }

    private StepOutcome store(SliceFooters footers) {
        context.work().putFooters(step.name(), step.number(), footers);
        return StepOutcome.NOTHING;
    }

    private StepOutcome total(TableCache cache) {
        WorkPacker attempt = context.work().newAttempt();
        FragmentWriter writer = new FragmentWriter(attempt, cache);
        FragmentBuilder builder = new FragmentBuilder(table.draft().load(context.work()), context.options(), writer);
        for (int number = 0; number < table.slices().size(); number++) {
            Slice slice = slice(number);
            builder.add(
                    slice,
                    context.work().footers(step.name(), number).orElseGet(() -> SliceFooters.failed(slice, BROKE_OFF)),
                    context.workers());
        }
        Fragment.Facts facts = builder.finish(FileUse.decode(context.work().read(table.fileUse())));
        return publish(writer.finish(facts, table.validUntil()), attempt);
    }

    private StepOutcome publish(Fragment fragment, WorkPacker attempt) {
        attempt.flush();
        context.report(table.table(), fragment);
        WorkFiles.BatchResult result = new WorkFiles.BatchResult(
                table.batch(), Map.of(table.position(), fragment), List.of(), StepOutcome.done(1, List.of()));
        return context.work().putResult(step, result).outcome();
    }

    private Slice slice(int number) {
        return Slice.decode(context.work().read(table.slices().get(number)));
    }
}
