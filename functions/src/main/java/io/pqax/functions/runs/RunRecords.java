package io.pqax.functions.runs;

import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.functions.OwnFiles;
import io.pqax.internal.Json;
import io.pqax.storage.WritableStore;
import java.util.Optional;

/**
 * The request and the outcome of each run, which outlast its orchestration's history. A stored outcome is also the
 * signal for the run's activities to stop.
 */
public final class RunRecords {
    private final WritableStore store;

    public RunRecords(App app) {
        this.store = app.store(Container.RUNS);
    }

    public Optional<RunRequest> find(String id) {
        return RunRequest.couldBeId(id)
                ? OwnFiles.findJson(store, id + "/request.json", RunRequest.class)
                : Optional.empty();
    }

    public Optional<RunOutcome> outcome(String id) {
        return OwnFiles.findJson(store, id + "/outcome.json", RunOutcome.class);
    }

    /** The first outcome stands, except that a footprint that has landed cannot be cancelled any more. */
    public void end(String id, RunOutcome outcome) {
        if (outcome.status() == RunOutcome.Status.COMPLETED) {
            store.put(id + "/outcome.json", Json.bytes(outcome));
        } else {
            store.putIfAbsent(id + "/outcome.json", Json.bytes(outcome));
        }
    }

    void add(RunRequest run) {
        store.putIfAbsent(run.id() + "/request.json", Json.bytes(run));
    }
}
