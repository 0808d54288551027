package io.pqax.collect;

import io.pqax.collect.internal.plan.CollectionPlan;
import io.pqax.collect.internal.plan.Effort;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.collect.internal.steps.CollectionSteps;
import io.pqax.internal.Memory;
import io.pqax.internal.Workers;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.WorkFolder;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Runs a whole collection in this process, on threads. The app runs the same steps as activities. */
public final class Collector {
    /** As many as one instance of the app runs. The heap decides how many of them work at a time. */
    private static final int STEPS_AT_A_TIME = 8;

    private final Source source;
    private final CollectOptions options;
    private final Storage storage;
    private final WritableStore work;
    private final @Nullable Cache cache;
    private final Clock clock;

    /** Told how a collection goes, from many threads. */
    public interface Progress {
        Progress SILENT = new Progress() {};

        default void discovered(int tables, int items) {}

        default void collected(TableOutcome table) {}

        /** Storage is failing in a way that may pass, so the collection pauses before it comes back. */
        default void waiting(Duration pause, String cause) {}
    }

    /** @param work where each collection makes a folder for its work files, and deletes it when it ends */
    public Collector(
            Source source,
            CollectOptions options,
            Storage storage,
            WritableStore work,
            @Nullable Cache cache,
            Clock clock) {
        this.source = source;
        this.options = options;
        this.storage = storage;
        this.work = work;
        this.cache = cache;
        this.clock = clock;
    }

    /**
     * Collects the source and writes its footprint. A problem with a table becomes an issue of that table.
     *
     * @throws CollectException if the source cannot be listed, or holds nothing
     */
    public Collected collectAll(Path output, Progress progress) {
        Traffic traffic = storage.traffic();
        long startedAt = clock.millis();
        long earlierRequests = traffic.requests();
        long earlierBytes = traffic.bytesRead();
        String folder = "run-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        try {
            CollectionSteps steps = new CollectionSteps(
                    source, options, storage, WorkFolder.ofThisProcess(work.at(folder)), cache, clock, progress);
            Workers.beside(steps::readCacheAhead);
            Workers threads = new Workers(Math.min(STEPS_AT_A_TIME, traffic.ceiling()));
            String failure = CollectionPlan.run(CollectionPlan.start(), new OnThreads(steps, threads, progress));
            if (failure != null) {
                throw new CollectException(failure, false);
            }
            long requests = traffic.requests() - earlierRequests;
            return steps.assemble(
                    output, new Effort(startedAt, clock.millis(), requests, traffic.bytesRead() - earlierBytes));
        } finally {
            work.deleteFolder(folder);
        }
    }

    private record OnThreads(CollectionSteps steps, Workers threads, Progress progress)
            implements CollectionPlan.Runner {
        @Override
        public StepOutcome performAll(List<Step> due) {
            return StepOutcome.join(threads.map(due, this::perform));
        }

        @Override
        public void pause(Duration length, String cause) {
            progress.waiting(length, cause);
            try {
                Thread.sleep(length.toMillis());
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new CollectException("The collection was interrupted while it waited. " + cause, false);
            }
        }

        /** A source that is down from the start fails at once, since somebody may have mistyped its address. */
        private StepOutcome perform(Step step) {
            return Memory.orElse(
                    () -> steps.perform(step, /* waitsForSource= */ false),
                    () -> step.brokeOff("The listing does not fit in memory. Give the JVM a larger heap (-Xmx)."));
        }
    }
}
