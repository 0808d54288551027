package io.pqax.functions.footprints;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.Events;
import io.pqax.functions.HistoryLog;
import io.pqax.functions.runs.RunRequest;
import io.pqax.job.History;
import io.pqax.job.JobLog;
import io.pqax.job.StoredNight;
import io.pqax.job.TargetJob;
import java.nio.file.Path;
import java.util.List;

/** The job of one target, on the app's own storage. */
public record Catalog(App app, Container container, TargetJob job) {
    public static Catalog of(App app, String target) {
        return of(app, target, Container.FOOTPRINTS, target);
    }

    /** A narrowed run has a catalog of its own, which no export and no {@code latest} looks at. */
    public static Catalog of(App app, RunRequest run) {
        return run.narrowed() ? of(app, run.target(), Container.RUNS, run.id()) : of(app, run.target());
    }

    static Catalog of(App app, String target, Container container, String folder) {
        History history = new History(app.store(container), folder);
        return new Catalog(
                app,
                container,
                new TargetJob(history, target, app.settings().adviceFor(target), app.clock(), JobLog.SILENT));
    }

    /** For a step that lands a footprint, and may find an earlier one unusable. */
    public Catalog loggingTo(ExecutionContext context) {
        return new Catalog(
                app,
                container,
                new TargetJob(job.history(), job.target(), job.settings(), job.clock(), new HistoryLog(context)));
    }

    public History history() {
        return job.history();
    }

    /** Stores the footprint that a run has collected into {@code file}, and lands it. */
    public void land(String id, Path file) {
        if (container == Container.FOOTPRINTS) {
            app.settings().findTarget(job.target()).ifPresent(target -> job.followRename(target, file));
        } else {
            history().learnClonesFrom(List.of(new History(app.store(Container.FOOTPRINTS), job.target())));
        }
        job.store(id, file);
        job.land(id, file);
    }

    /** A step of its own, so that a page that cannot be made costs no footprint. */
    public void writeReport(String id) {
        history().find(id).ifPresent(job::storeReport);
    }

    /** The night's headline, with the address of its blob, which opens only for an identity that may read it. */
    public ObjectNode summary(StoredNight night) {
        return night.headline().put("url", blob(night, night.file()).url());
    }

    public OwnBlob blob(StoredNight night, String name) {
        String folder = night.history().folder();
        return new OwnBlob(app, container, folder.isEmpty() ? name : folder + "/" + name);
    }

    /** Publishes a footprint's summary as the landed event; false if that failed. */
    public boolean announce(String id, ExecutionContext context) {
        return history()
                .find(id)
                .map(this::summary)
                .map(summary -> app.events()
                        .publish(
                                Events.Type.FOOTPRINT_LANDED,
                                job.target(),
                                summary.path("footprintId").asText(),
                                summary,
                                context))
                .orElse(true);
    }
}
