package io.pqax.functions.runs;

import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.collect.Cache;
import io.pqax.collect.CollectException;
import io.pqax.collect.Collected;
import io.pqax.collect.Collector;
import io.pqax.collect.TableOutcome;
import io.pqax.collect.internal.plan.CollectionPlan;
import io.pqax.collect.internal.plan.Effort;
import io.pqax.collect.internal.plan.Step;
import io.pqax.collect.internal.plan.StepOutcome;
import io.pqax.collect.internal.steps.CollectionSteps;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.footprints.Catalog;
import io.pqax.functions.steps.Activity;
import io.pqax.functions.steps.StepResult;
import io.pqax.functions.steps.StepResult.Status;
import io.pqax.job.Target;
import io.pqax.storage.StorageException;
import io.pqax.storage.Traffic;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.TemporaryFolder;
import io.pqax.storage.internal.WorkFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of the {@link CollectionSteps} as an activity, unless the run is over or out of time. */
final class CollectStep {
    private static final StepResult OVER = StepResult.of(Status.STOPPED, null);

    private final RunRequest run;
    private final ExecutionContext context;
    private final Activity activity;
    private final TableLines tables = new TableLines();

    CollectStep(RunRequest run, ExecutionContext context) {
        this.run = run;
        this.context = context;
        this.activity = run.activity(context);
    }

    /** An outage of the app's own storage is waited out like one of the lake. */
    String perform(Step step) {
        activity.tag("step", step.kind().label());
        if (!step.name().isEmpty()) {
            activity.tag("tableKey", step.name());
        }
        return activity.run(() -> {
            try {
                return whileRunning(
                        WorkFolder.shared(workStore()),
                        steps -> logged(steps.perform(step, /* waitsForSource= */ true)));
            } catch (StorageException failure) {
                if (!failure.isPassing()) {
                    throw failure;
                }
                return step.mayWait()
                        ? logged(step.putOff(activity.scanned().traffic().retryPolicy(), failure.getMessage()))
                        : stop("The app's own storage kept failing. " + failure.getMessage());
            }
        });
    }

    /**
     * The start of a run, with its work files in memory. A small source is collected and landed here, and the result
     * then has no outcome. For any other, the work files are stored, and the outcome says how to go on.
     */
    String start(long startedAt) {
        return activity.run(() -> {
            WorkFolder work = WorkFolder.ofThisProcess(workStore());
            return whileRunning(work, steps -> {
                StepOutcome outcome = CollectionPlan.startAlone(step -> {
                    activity.tag("step", step.kind().label());
                    return steps.perform(step, /* waitsForSource= */ true);
                });
                StepResult result = logged(outcome);
                if (!outcome.next().isEmpty()) {
                    return work.share() ? result : StepResult.collected(CollectionPlan.start());
                }
                activity.tag("step", "CollectAll");
                Traffic traffic = activity.scanned().traffic();
                long now = App.current().clock().millis();
                return land(steps, new Effort(startedAt, now, traffic.requests(), traffic.bytesRead()));
            });
        });
    }

    String assemble(Effort effort) {
        return activity.run(() -> whileRunning(WorkFolder.shared(workStore()), steps -> land(steps, effort)));
    }

    private StepResult land(CollectionSteps steps, Effort effort) {
        try (TemporaryFolder scratch = new TemporaryFolder("pqax-footprint")) {
            Path file = scratch.newFile();
            Collected collected = steps.assemble(file, effort);
            // Once a run is over its work files go, so this footprint could lack tables.
            if (isOver()) {
                return OVER;
            }
            collected
                    .notes()
                    .forEach(note -> run.log("fabric_note").with("note", note).write(context));
            String refusal = collected.refusal();
            if (refusal != null) {
                return stop(refusal);
            }
            Catalog.of(App.current(), run).loggingTo(context).land(run.id(), file);
            return StepResult.DONE;
        }
    }

    private StepResult logged(StepOutcome outcome) {
        if (outcome.outage() != null) {
            activity.tag("outage", outcome.outage()).tag("pauseMs", outcome.pauseMillis());
        }
        if (tables.finished.size() == 1) {
            activity.tag("table", tables.finished.element());
        }
        activity.tag("tables", Math.max(outcome.tablesFound(), outcome.tablesDone()));
        return StepResult.collected(outcome);
    }

    private StepResult whileRunning(WorkFolder files, Function<CollectionSteps, StepResult> work) {
        App app = App.current();
        // Before any request, so that the limit holds even while the app's own storage is down.
        Duration timeout = app.settings().runTimeout();
        if (app.clock().millis() - run.requestedAt() > timeout.toMillis()) {
            return stop("The run did not finish within the " + timeout.toMinutes()
                    + " minutes of PQAX_RUN_TIMEOUT_MINUTES. What it read is in the cache for the next one.");
        }
        if (isOver()) {
            return OVER;
        }
        try {
            return onTarget(app, files, work);
        } finally {
            // A second delivery can outlast its run, and so write after the run has cleaned up.
            if (isOver()) {
                app.store(Container.WORK).deleteFolder(run.id());
            }
        }
    }

    private StepResult onTarget(App app, WorkFolder files, Function<CollectionSteps, StepResult> work) {
        Target whole = app.settings().findTarget(run.target()).orElse(null);
        if (whole == null) {
            return stop("The target is no longer in PQAX_TARGETS.");
        }
        Target target = run.narrowing() == null ? whole : run.narrowing().applyTo(whole);
        try {
            return work.apply(new CollectionSteps(
                    target.source(), target.options(), activity.scanned(), files, cache(app), app.clock(), tables));
        } catch (CollectException e) {
            return e.isSourceEmpty() && target.isMember() && !run.narrowed()
                    ? StepResult.of(Status.EMPTY, null)
                    : stop(e.getMessage());
        }
    }

    private @Nullable Cache cache(App app) {
        String key = app.settings().cacheKey();
        return key == null
                ? null
                : new Cache(
                        app.store(Container.CACHE).at(run.target()),
                        key,
                        warning -> run.log("cache_not_written")
                                .with("error", warning)
                                .write(context));
    }

    private WritableStore workStore() {
        return App.current().store(Container.WORK).at(run.id());
    }

    private boolean isOver() {
        return new RunRecords(App.current()).outcome(run.id()).isPresent();
    }

    private static StepResult stop(String error) {
        return StepResult.of(Status.STOPPED, error);
    }

    /** Logs the tables that have issues. A line for every table would bury them. */
    private final class TableLines implements Collector.Progress {
        private final Queue<String> finished = new ConcurrentLinkedQueue<>();

        @Override
        public void collected(TableOutcome table) {
            finished.add(table.table());
            if (table.issues() > 0) {
                run.log("table_issues")
                        .with("table", table.table())
                        .with("issues", table.issues())
                        .write(context);
            }
        }
    }
}
