package io.pqax.functions.runs;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.durabletask.DurableTaskClient;
import io.pqax.functions.App;
import io.pqax.functions.settings.Narrowing;
import io.pqax.functions.steps.Orchestrations;
import io.pqax.internal.Json;
import io.pqax.storage.Entry;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.OwnFiles;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Starts runs. Two starts of one target give one run: the full runs of a target take numbered turns, and a turn belongs
 * to whoever creates its file. An orchestration id for each target would not do, as a later run would overwrite it.
 */
public final class RunStarter {

    /** A turn's number must not come free while a slow starter could still try to take it. */
    private static final int TURNS_KEPT = 20;

    private final App app;
    private final DurableTaskClient client;
    private final ExecutionContext context;

    public RunStarter(App app, DurableTaskClient client, ExecutionContext context) {
        this.app = app;
        this.client = client;
        this.context = context;
    }

    /**
     * A new run, or the one under way.
     *
     * @param night the id of the night that will wait for it, if any
     */
    public RunRequest start(String target, @Nullable String night) {
        RunRecords records = new RunRecords(app);
        WritableStore turns = records.turns(target);
        List<Entry> taken = OwnFiles.list(turns, "");
        long last =
                taken.isEmpty() ? 0 : Long.parseLong(taken.get(taken.size() - 1).name());
        RunRequest previous =
                OwnFiles.findJson(turns, turn(last), RunRequest.class).orElse(null);
        if (previous != null) {
            RunStatus status = RunStatus.of(app, client, previous);
            if (status.outcome() == null) {
                return status.scheduled() ? previous : schedule(previous);
            }
            if (status.isLost()) {
                records.leave(previous);
            }
        }
        RunRequest run = RunRequest.create(target, null, app.clock().instant(), night);
        if (!turns.putIfAbsent(turn(last + 1), Json.bytes(run))) {
            return start(target, night);
        }
        taken.subList(0, Math.max(0, taken.size() - TURNS_KEPT)).forEach(old -> turns.delete(old.name()));
        return schedule(run);
    }

    /** Always a new run. */
    public RunRequest startNarrowed(String target, Narrowing narrowing) {
        return schedule(RunRequest.create(target, narrowing, app.clock().instant(), null));
    }

    /** Safe to repeat, so a start that was cut short is finished by the next one. */
    private RunRequest schedule(RunRequest run) {
        new RunRecords(app).add(run);
        if (Orchestrations.startOnce(client, RunOrchestrators.RUN, run, run.id())) {
            run.log("run_started").write(context);
        }
        return run;
    }

    private static String turn(long number) {
        return String.format(Locale.ROOT, "%010d", number);
    }
}
