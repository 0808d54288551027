package io.pqax.functions.runs;

import io.pqax.functions.App;
import io.pqax.functions.Container;
import io.pqax.internal.Json;
import io.pqax.storage.Entry;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.OwnFiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The request and the outcome of each run, which outlast its orchestration's history. A stored outcome is also the
 * signal for the run's activities to stop.
 */
public final class RunRecords {
    /** Longer than the last activities take. A run that hangs must not hold up its night, or its target's later runs. */
    private static final Duration END_GRACE = Duration.ofHours(2);

    private static final String UNDER_WAY = "under-way";

    private final App app;
    private final WritableStore store;

    public RunRecords(App app) {
        this.app = app;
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

    /** The last full run of a target. */
    public Optional<RunRequest> lastOf(String target) {
        List<Entry> taken = OwnFiles.list(turns(target), "");
        return taken.isEmpty()
                ? Optional.empty()
                : OwnFiles.findJson(turns(target), taken.get(taken.size() - 1).name(), RunRequest.class);
    }

    /** Whether it has ended, or has been given up. */
    public boolean isOver(RunRequest run) {
        return isGivenUp(run.requestedAt()) || outcome(run.id()).isPresent();
    }

    /** When each of the full runs that have not finished their last step was requested. */
    public List<Long> underWay() {
        List<Long> times = new ArrayList<>();
        for (Entry mark : OwnFiles.list(store, UNDER_WAY)) {
            long requestedAt =
                    Long.parseLong(mark.name().substring(0, mark.name().indexOf('_')));
            if (isGivenUp(requestedAt)) {
                store.delete(UNDER_WAY + "/" + mark.name());
            } else {
                times.add(requestedAt);
            }
        }
        return times;
    }

    /** Leaves those of the night's footprints that it has not exported to the blob trigger. */
    public void release(String night) {
        store.put(releaseMark(night), new byte[0]);
    }

    /** Whether the run's footprint has no night to wait for any more. */
    public boolean isReleased(RunRequest run) {
        String night = run.night();
        return night == null
                || isGivenUp(run.requestedAt())
                || OwnFiles.ifThere(() -> store.describe(releaseMark(night))).isPresent();
    }

    /** Whether a run that was requested at this time is past any hope of ending by itself. */
    public boolean isGivenUp(long requestedAt) {
        return app.clock().millis() > givenUpAt(requestedAt);
    }

    long givenUpAt(long requestedAt) {
        return requestedAt + app.settings().runTimeout().plus(END_GRACE).toMillis();
    }

    WritableStore turns(String target) {
        return store.at("turns/" + target);
    }

    void add(RunRequest run) {
        if (store.putIfAbsent(run.id() + "/request.json", Json.bytes(run)) && !run.narrowed()) {
            store.put(underWayMark(run), new byte[0]);
        }
    }

    void leave(RunRequest run) {
        store.delete(underWayMark(run));
    }

    private static String underWayMark(RunRequest run) {
        return UNDER_WAY + "/" + run.requestedAt() + "_" + run.id();
    }

    private static String releaseMark(String night) {
        return "nights/" + night + ".released";
    }
}
