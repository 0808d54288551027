package io.pqax.collect.internal.steps;

import io.pqax.collect.internal.cache.CachePack;
import io.pqax.collect.internal.cache.TableCache;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.collect.internal.work.WorkPacker;
import io.pqax.internal.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Reads the tables of one batch side by side, as soon as the heap has room for them. */
final class BatchStep {
    /** The heap that a listed file takes while its table is read, with its footer, and a table apart from its files. */
    private static final long FILE_BYTES = 2_000;

    private static final long TABLE_BYTES = 20_000;

    private final StepContext context;
    private final Step step;
    private final List<TableRef> batch;
    private final WorkPacker attempt;
    private final Map<Integer, TableReading.Result> results = new ConcurrentSkipListMap<>();

    BatchStep(StepContext context, Step step) {
        this.context = context;
        this.step = step;
        this.batch = context.work().batch(step.name()).tables();
        this.attempt = context.work().newAttempt();
    }

    StepOutcome run() {
        long bytes = step.tables().stream()
                .mapToLong(position -> TABLE_BYTES + FILE_BYTES * Batches.filesOf(batch.get(position)))
                .sum();
        long packBytes = context.cache() == null ? 0 : 2L * CachePack.MAX_BYTES;
        for (int position : Memory.forTables(bytes + packBytes, this::readTogether)) {
            record(position, Memory.forTables(Memory.HEAP, () -> read(position, null)));
        }
        attempt.flush();
        return context.work().putResult(step, summary()).outcome();
    }

    /** Gives the tables that had a problem while the heap ran out. Other tables or the cache may have been the cause. */
    private Set<Integer> readTogether() {
        Set<Integer> crowdedOut = ConcurrentHashMap.newKeySet();
        CachePack pack = context.cache() == null ? null : context.cache().open(batch);
        List<Integer> positions = step.tables();
        context.workers().forEach(positions.size(), index -> {
            int position = positions.get(index);
            long exhaustions = Memory.exhaustions();
            TableReading.Result result = read(position, pack);
            boolean hasIssues = result instanceof TableReading.Finished finished
                    && finished.fragment().facts().issues() > 0;
            if (hasIssues && Memory.exhaustions() > exhaustions) {
                crowdedOut.add(position);
            } else {
                record(position, result);
            }
            if (pack != null && result instanceof TableReading.Sliced) {
                pack.expectOwnFiles(batch.get(position));
            }
        });
        if (pack != null) {
            pack.save();
        }
        return crowdedOut;
    }

    private TableReading.Result read(int position, @Nullable CachePack pack) {
        TableRef table = batch.get(position);
        TableCache cache = pack == null ? TableCache.off(table, context.options()) : pack.of(table);
        return new TableReading(context, step, position, table, attempt, cache).run();
    }

    private void record(int position, TableReading.Result result) {
        results.put(position, result);
        if (result instanceof TableReading.Finished finished) {
            context.report(batch.get(position), finished.fragment());
        }
    }

    private WorkFiles.BatchResult summary() {
        Map<Integer, Fragment> fragments = new TreeMap<>();
        List<Integer> notTables = new ArrayList<>();
        List<Step> next = new ArrayList<>();
        TreeMap<Integer, String> putOff = new TreeMap<>();
        results.forEach((position, result) -> {
            if (result instanceof TableReading.Finished finished) {
                fragments.put(position, finished.fragment());
            } else if (result instanceof TableReading.Sliced sliced) {
                next.addAll(sliced.steps());
            } else if (result instanceof TableReading.PutOff failing) {
                putOff.put(position, failing.cause());
            } else {
                notTables.add(position);
            }
        });
        StepOutcome later = putOff.isEmpty()
                ? StepOutcome.NOTHING
                : step.narrowedTo(List.copyOf(putOff.keySet()))
                        .putOff(context.retries(), putOff.firstEntry().getValue());
        StepOutcome done = StepOutcome.done(fragments.size() + notTables.size(), next);
        return new WorkFiles.BatchResult(step.name(), fragments, notTables, StepOutcome.join(List.of(done, later)));
    }
}
