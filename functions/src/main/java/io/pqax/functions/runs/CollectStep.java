package io.pqax.functions.runs;

import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.collect.Cache;
import io.pqax.collect.CollectException;
import io.pqax.collect.Collected;
import io.pqax.collect.Collector;
import io.pqax.collect.TableOutcome;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.TempFile;
import io.pqax.functions.footprints.Catalog;
import io.pqax.functions.runs.RunActivities.Assembly;
import io.pqax.functions.runs.RunActivities.TableStep;
import io.pqax.functions.steps.Activity;
import io.pqax.functions.steps.StepResult;
import io.pqax.functions.steps.StepResult.Status;
import io.pqax.job.Target;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One step of the {@link Collector} as an activity, unless the run is over or out of time. */
final class CollectStep {
    private static final StepResult OVER = StepResult.of(Status.STOPPED, null);

    private final RunRequest run;
    private final ExecutionContext context;
    private final Activity activity;

    CollectStep(RunRequest run, ExecutionContext context) {
        this.run = run;
        this.context = context;
        this.activity = run.activity(context);
    }

    /** Tags the log line with the table's key, which is known even when the step fails before it learns the name. */
    CollectStep(TableStep step, ExecutionContext context) {
        this(step.run(), context);
        activity.tag("tableKey", step.table().list() + "-" + step.table().index());
    }

    String run(Function<Collector, StepResult> step) {
        return activity.run(() -> {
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
                return perform(app, step);
            } finally {
                // A second delivery can outlast its run, and so write after the run has cleaned up.
                if (isOver()) {
                    app.store(Container.WORK).deleteFolder(run.id());
                }
            }
        });
    }

    String runForTable(Function<Collector, TableOutcome> step) {
        return run(collector -> {
            TableOutcome outcome = step.apply(collector);
            activity.tag("table", outcome.table()).tag("issues", outcome.issues());
            return StepResult.found(outcome.more(), outcome.slices());
        });
    }

    String assemble(Assembly assembly) {
        return run(collector -> {
            try (TempFile file = TempFile.named("footprint.pqax")) {
                Collected collected = collector.assemble(
                        file.path(),
                        assembly.startedAt(),
                        assembly.completedAt(),
                        assembly.requests(),
                        assembly.bytes());
                // Once a run is over its work files go, so this footprint could lack tables.
                if (isOver()) {
                    return OVER;
                }
                if (collected.tablesRead() == 0) {
                    return stop("No table could be read. " + collected.firstIssue());
                }
                if (!collected.validation().isValid()) {
                    return stop("The footprint came out invalid, which is a fault of the collector: "
                            + collected.validation().issues().get(0));
                }
                Catalog.of(App.current(), run).land(run.id(), file.path());
                return StepResult.landed(file.path().toFile().length());
            }
        });
    }

    private StepResult perform(App app, Function<Collector, StepResult> step) {
        Target whole = app.settings().findTarget(run.target()).orElse(null);
        if (whole == null) {
            return stop("The target is no longer in PQAX_TARGETS.");
        }
        Target target = run.narrowing() == null ? whole : run.narrowing().applyTo(whole);
        try {
            return step.apply(new Collector(
                    target.source(),
                    target.options(),
                    activity.scanned(),
                    app.store(Container.WORK).at(run.id()),
                    cache(app),
                    app.clock()));
        } catch (CollectException e) {
            return e.isSourceEmpty() && target.isMember() && !run.narrowed()
                    ? StepResult.of(Status.EMPTY, null)
                    : stop(String.valueOf(e.getMessage()));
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

    private boolean isOver() {
        return new RunRecords(App.current()).outcome(run.id()).isPresent();
    }

    private static StepResult stop(String error) {
        return StepResult.of(Status.STOPPED, error);
    }
}
