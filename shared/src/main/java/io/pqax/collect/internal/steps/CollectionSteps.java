package io.pqax.collect.internal.steps;

import io.pqax.collect.Cache;
import io.pqax.collect.CollectException;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collected;
import io.pqax.collect.Collector;
import io.pqax.collect.Source;
import io.pqax.collect.internal.assemble.Assembly;
import io.pqax.collect.internal.assemble.Inventory;
import io.pqax.collect.internal.cache.SourceCache;
import io.pqax.collect.internal.discover.Lake;
import io.pqax.collect.internal.discover.TableRef;
import io.pqax.collect.internal.plan.CollectionPlan;
import io.pqax.collect.internal.plan.Effort;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.collect.internal.totals.PathMasks;
import io.pqax.collect.internal.work.WorkFiles;
import io.pqax.fabric.Fabric;
import io.pqax.fabric.WorkspaceNames;
import io.pqax.format.RowSet;
import io.pqax.internal.Workers;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.internal.WorkFolder;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one collection. A step takes and gives small values and keeps the rest in the work store, so steps may
 * run in different processes, at once, and more than once. {@link CollectionPlan} gives their order.
 *
 * <p>A problem with a table becomes an issue of that table. A step throws {@link CollectException} if there can be no
 * footprint, and {@link StorageException} if the work store fails.
 */
public final class CollectionSteps {
    private final Source source;
    private final Storage storage;
    private final WorkspaceNames names;
    private final StepContext context;

    /**
     * @param options those of the run's first step hold for all its steps
     * @param work a folder for this run alone, which the caller deletes when the run ends: it holds real paths
     */
    public CollectionSteps(
            Source source,
            CollectOptions options,
            Storage storage,
            WorkFolder work,
            @Nullable Cache cache,
            Clock clock,
            Collector.Progress progress) {
        this.source = source;
        this.storage = storage;
        WorkFiles files = new WorkFiles(work);
        WorkFiles.Setup setup = files.setup(() -> new WorkFiles.Setup(source.address(), options, identify(options)));
        if (!setup.address().equals(source.address())) {
            throw new CollectException("The target was given another source during the run. Start it again.", false);
        }
        this.names = setup.names();
        Workers workers = Workers.shared(storage.traffic().ceiling());
        this.context = new StepContext(
                setup.options(),
                Lake.of(source, setup.options(), storage, work, workers, clock, names),
                files,
                cache == null ? null : cache.of(source, setup.options()),
                workers,
                clock,
                storage.traffic().retryPolicy(),
                progress);
    }

    /** Worth calling beside the first step, if the later ones run on this object too. */
    public void readCacheAhead() {
        SourceCache cache = context.cache();
        if (cache != null) {
            cache.readAhead();
        }
    }

    /** With {@code waitsForSource}, the collection comes back to a source that is down from the start, too. */
    public StepOutcome perform(Step step, boolean waitsForSource) {
        return switch (step.kind()) {
            case DISCOVER -> new DiscoverStep(context, step, waitsForSource).run();
            case READ_TABLES -> new BatchStep(context, step).run();
            case READ_SLICE -> new SlicedTableStep(context, step).readSlice();
            case FINISH_TABLE -> new SlicedTableStep(context, step).finishTable();
        };
    }

    /** Writes the footprint and validates it. A table whose steps never finished becomes an issue. */
    public Collected assemble(Path output, Effort effort) {
        CollectOptions options = context.options();
        Inventory inventory = Inventory.gather(context.work(), options, context.workers());
        Assembly assembly = new Assembly(inventory, context.lake(), context.work(), options, context.workers());
        SourceCache cache = context.cache();
        Predicate<TableRef> wasNoClone = table -> cache != null && cache.wasNoClone(table);
        Collected collected = assembly.write(output, effort, names, wasNoClone, this::addContext);
        if (cache != null) {
            cache.update(
                    inventory.batches(),
                    inventory.fragments(),
                    !inventory.issues().hasUnlistedFolder(),
                    context.clock().millis());
        }
        return collected;
    }

    private WorkspaceNames identify(CollectOptions options) {
        return source instanceof Source.Workspace
                ? new Fabric(options.fabric(), storage).identify(source.address())
                : WorkspaceNames.UNKNOWN;
    }

    private void addContext(RowSet summary) {
        String workspace = source instanceof Source.Workspace ? source.address() : null;
        PathMasks masks = new PathMasks(context.options().partitionValues());
        new Fabric(context.options().fabric(), storage).addContext(workspace, names, summary, masks::maskFolders);
    }
}
