package io.pqax.functions.footprints;

import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.export.LayoutException;
import io.pqax.format.FootprintException;
import io.pqax.format.Validation;
import io.pqax.format.Validator;
import io.pqax.format.Violation;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.Events;
import io.pqax.functions.LogLine;
import io.pqax.functions.runs.RunRecords;
import io.pqax.functions.runs.RunRequest;
import io.pqax.functions.steps.Polling;
import io.pqax.functions.steps.StepResult;
import io.pqax.functions.steps.StepResult.Status;
import io.pqax.internal.Json;
import io.pqax.internal.Workers;
import io.pqax.job.ExportJob;
import io.pqax.job.JobLog;
import io.pqax.job.StoredNight;
import io.pqax.job.internal.LocalCopies;
import io.pqax.storage.Entry;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.OwnFiles;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;

/** The steps that follow the arrival of a blob. Each is safe to repeat, as the blob's event can come again. */
final class Delivery {
    private static final int REASONS_KEPT = 100;
    private static final String UPKEEP_FAILED = "upkeep_failed";
    private static final StepResult GONE = StepResult.of(Status.EMPTY, null);

    private final App app;
    private final Arrival arrival;
    private final ExecutionContext context;
    private final Catalog catalog;
    private final String file;

    Delivery(App app, Arrival arrival, ExecutionContext context) {
        this.app = app;
        this.arrival = arrival;
        this.context = context;
        this.catalog = Catalog.of(app, arrival.target(), Container.FOOTPRINTS, arrival.folder())
                .loggingTo(context);
        this.file = StoredNight.fileOf(arrival.id());
    }

    /**
     * The findings of a night's footprint are final only once it has been compared with the night's other targets. The
     * night then exports them together, and the delivery stops.
     */
    StepResult awaitNight() {
        RunRequest run = arrival.run(app);
        if (run == null || run.night() == null) {
            return StepResult.DONE;
        }
        if (!new RunRecords(app).isReleased(run)) {
            return Polling.doneIf(false);
        }
        return catalog.history().isExported(arrival.id()) ? StepResult.of(Status.STOPPED, null) : StepResult.DONE;
    }

    /** Sets an invalid file aside, and lands a valid one unless its run has done that. */
    StepResult admit() {
        return ifUsable(() -> {
            Validation validation = catalog.history().withFile(arrival.id(), Validator::check);
            if (!validation.isValid()) {
                return setAside(validation.issues().stream()
                        .limit(REASONS_KEPT)
                        .map(Violation::toString)
                        .toList());
            }
            if (isDropped() || catalog.history().find(arrival.id()).isEmpty()) {
                catalog.job().land(arrival.id());
            }
            return StepResult.DONE;
        });
    }

    StepResult export() {
        return ifUsable(() -> {
            try {
                return export(
                        app,
                        List.of(new ExportJob.Due(catalog.job(), night(), null)),
                        arrival.log(UPKEEP_FAILED),
                        context);
            } catch (LayoutException e) {
                return StepResult.of(Status.STOPPED, "In the export's folder, " + e.getMessage());
            }
        });
    }

    /** Exports the footprints of runs together. They were validated when they landed, so they must be as they were. */
    static StepResult exportTogether(App app, List<Arrival> arrivals, ExecutionContext context) {
        try {
            List<ExportJob.Due> due = new Workers(Backlog.CHECKS_AT_A_TIME).map(arrivals, arrival -> {
                Delivery delivery = new Delivery(app, arrival, context);
                StoredNight night = delivery.night();
                return new ExportJob.Due(delivery.catalog.job(), night, night.footprintId());
            });
            return export(app, due, new LogLine(UPKEEP_FAILED), context);
        } catch (LayoutException | FootprintException refusal) {
            return StepResult.of(Status.STOPPED, refusal.getMessage());
        }
    }

    StepResult reportDropped() {
        if (isDropped()) {
            catalog.writeReport(arrival.id());
        }
        return StepResult.DONE;
    }

    StepResult announceDropped() {
        return StepResult.doneIf(!isDropped() || catalog.announce(arrival.id(), context));
    }

    boolean announceExported(String footprintId) {
        Object data = Json.object()
                .put("id", arrival.id())
                .put("target", arrival.target())
                .put("footprintId", footprintId)
                .put("destination", app.store(Container.EXPORT).location());
        return app.events().publish(Events.Type.EXPORT_COMPLETED, arrival.target(), footprintId, data, context);
    }

    private static StepResult export(App app, List<ExportJob.Due> due, LogLine warning, ExecutionContext context) {
        JobLog log = new JobLog() {
            @Override
            public void warning(String message) {
                warning.with("error", message).write(context);
            }
        };
        return StepResult.exported(
                new ExportJob(app.store(Container.EXPORT), app.settings().exportOptions(), log).export(due));
    }

    private StoredNight night() {
        return catalog.history()
                .find(arrival.id())
                .orElseGet(() -> catalog.job().land(arrival.id()));
    }

    private boolean isDropped() {
        return arrival.run(app) == null;
    }

    private StepResult ifUsable(Supplier<StepResult> step) {
        Entry blob =
                OwnFiles.ifThere(() -> catalog.history().store().describe(file)).orElse(null);
        if (blob == null) {
            return GONE;
        }
        if (blob.size() > LocalCopies.BUDGET_BYTES && isDropped()) {
            return StepResult.of(
                    Status.STOPPED,
                    "A dropped file may have " + (LocalCopies.BUDGET_BYTES >> 20)
                            + " MiB. Collect at a lower depth, or use pqax export.");
        }
        try {
            return step.get();
        } catch (FootprintException e) {
            return setAside(List.of(e.getMessage()));
        }
    }

    /** The original goes last, so that a repeat after a crash finds it. */
    private StepResult setAside(List<String> reasons) {
        WritableStore rejected = app.store(Container.REJECTED).at(arrival.folder());
        rejected.delete(file);
        catalog.history().withFile(arrival.id(), copy -> rejected.uploadIfAbsent(file, copy));
        rejected.put(file + ".txt", (String.join("\n", reasons) + "\n").getBytes(StandardCharsets.UTF_8));
        arrival.log("footprint_rejected").with("error", reasons.get(0)).write(context);
        catalog.history().forget(arrival.id(), null);
        catalog.history().store().delete(file);
        return GONE;
    }
}
