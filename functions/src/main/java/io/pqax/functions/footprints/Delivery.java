package io.pqax.functions.footprints;

import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.export.Exported;
import io.pqax.export.Exporter;
import io.pqax.export.LayoutException;
import io.pqax.format.FootprintException;
import io.pqax.format.Validation;
import io.pqax.format.Validator;
import io.pqax.format.Violation;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.Events;
import io.pqax.functions.OwnFiles;
import io.pqax.functions.TempFile;
import io.pqax.functions.runs.RunRecords;
import io.pqax.functions.steps.StepResult;
import io.pqax.functions.steps.StepResult.Status;
import io.pqax.internal.Json;
import io.pqax.storage.Entry;
import io.pqax.storage.WritableStore;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The steps that follow the arrival of a blob. Each is safe to repeat, as the blob's event can come again. */
final class Delivery {
    private static final int REASONS_KEPT = 100;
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
        this.catalog = new Catalog(app, arrival.target(), Container.FOOTPRINTS, arrival.folder());
        this.file = Landed.fileOf(arrival.id());
    }

    /** Sets an invalid file aside, and catalogs a valid one unless a run of ours does that itself. */
    StepResult admit() {
        return withCopy(copy -> {
            Validation validation = Validator.check(copy);
            if (!validation.isValid()) {
                return setAside(
                        copy,
                        validation.issues().stream()
                                .limit(REASONS_KEPT)
                                .map(Violation::toString)
                                .toList());
            }
            if (isDropped()) {
                catalog.describe(arrival.id(), copy);
            }
            return StepResult.DONE;
        });
    }

    StepResult export() {
        ExportOptions all = ExportOptions.of(ExportFormat.DELTA)
                .withTarget(arrival.target())
                .withExtraTables(footprint -> List.of(new Review(catalog.place(arrival.id(), footprint), footprint)
                        .advice()
                        .rows()));
        Exporter exporter =
                new Exporter(app.store(Container.EXPORT), app.settings().exportsDetails() ? all : all.withoutDetails());
        return withCopy(copy -> {
            try {
                Exported exported = exporter.export(copy);
                exported.warnings()
                        .forEach(warning -> arrival.log("upkeep_failed")
                                .with("error", warning)
                                .write(context));
                return StepResult.exported(exported.footprintId());
            } catch (LayoutException e) {
                return StepResult.of(Status.STOPPED, "In the export's folder, " + e.getMessage());
            }
        });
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

    StepResult announceExported(String footprintId) {
        Object data = Json.object()
                .put("id", arrival.id())
                .put("target", arrival.target())
                .put("footprintId", footprintId)
                .put("destination", app.store(Container.EXPORT).location());
        return StepResult.doneIf(
                app.events().publish(Events.Type.EXPORT_COMPLETED, arrival.target(), footprintId, data, context));
    }

    private boolean isDropped() {
        return new RunRecords(app)
                .find(arrival.id())
                .filter(run -> !run.narrowed() && run.target().equals(arrival.folder()))
                .isEmpty();
    }

    private StepResult withCopy(Function<Path, StepResult> step) {
        Entry blob = OwnFiles.ifThere(() -> catalog.store().describe(file)).orElse(null);
        if (blob == null) {
            return GONE;
        }
        // A file can be replaced by a larger one after its event.
        if (blob.size() > ExportFunctions.LARGEST_TRIGGER_BYTES && isDropped()) {
            return StepResult.of(
                    Status.STOPPED,
                    "A dropped file may have " + (ExportFunctions.LARGEST_TRIGGER_BYTES >> 20)
                            + " MiB. Collect at a lower depth, or use pqax export.");
        }
        try (TempFile copy = TempFile.copyOf(catalog.store(), file)) {
            try {
                return step.apply(copy.path());
            } catch (FootprintException e) {
                return setAside(copy.path(), List.of(String.valueOf(e.getMessage())));
            }
        }
    }

    /** The original goes last, so that a repeat after a crash finds it. */
    private StepResult setAside(Path copy, List<String> reasons) {
        WritableStore rejected = app.store(Container.REJECTED).at(arrival.folder());
        rejected.delete(file);
        rejected.uploadIfAbsent(file, copy);
        rejected.put(file + ".txt", (String.join("\n", reasons) + "\n").getBytes(StandardCharsets.UTF_8));
        arrival.log("footprint_rejected").with("error", reasons.get(0)).write(context);
        catalog.forget(arrival.id(), null);
        catalog.store().delete(file);
        return GONE;
    }
}
