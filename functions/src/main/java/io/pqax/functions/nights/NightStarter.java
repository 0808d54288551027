package io.pqax.functions.nights;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.durabletask.DurableTaskClient;
import io.pqax.functions.App;
import io.pqax.functions.Events;
import io.pqax.functions.LogLine;
import io.pqax.functions.runs.RunRequest;
import io.pqax.functions.runs.RunStarter;
import io.pqax.internal.Failures;
import io.pqax.internal.Json;
import io.pqax.internal.Workers;
import io.pqax.job.EstateJob;
import io.pqax.job.Target;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts the runs of several targets, and the orchestration that waits for them. */
public record NightStarter(App app, DurableTaskClient client, ExecutionContext context) {
    private static final int STARTS_AT_A_TIME = 16;

    /**
     * How one target's start went.
     *
     * @param run null if it could not be started, for the reason in {@code error}
     */
    public record Start(
            String target,
            @Nullable RunRequest run,
            @Nullable String error) {}

    public List<Start> startAll() {
        return start(
                null,
                app.settings().targets().stream()
                        .flatMap(target -> members(target).stream())
                        .toList());
    }

    public List<Start> startMembers(Target everyWorkspace) {
        return start(everyWorkspace.name(), members(everyWorkspace));
    }

    private List<EstateJob.Member> members(Target target) {
        try {
            return app.estateJob(context).members(target, app.scanned());
        } catch (RuntimeException failure) {
            return List.of(new EstateJob.Member(target, Failures.describe(failure)));
        }
    }

    private List<Start> start(@Nullable String target, List<EstateJob.Member> members) {
        Instant now = app.clock().instant();
        String id = RunRequest.newId(now) + "-night";
        List<Start> starts = new Workers(STARTS_AT_A_TIME).map(members, member -> start(member, id));
        NightRequest night =
                new NightRequest(id, target, now.toEpochMilli(), app.clock().millis());
        client.scheduleNewOrchestrationInstance(NightFunctions.NIGHT, Json.tree(night), id);
        return starts;
    }

    /** A target that cannot be started keeps no other from it. */
    private Start start(EstateJob.Member member, String night) {
        String target = member.target().name();
        String error = member.failure();
        if (error == null) {
            try {
                return new Start(target, new RunStarter(app, client, context).start(target, night), null);
            } catch (RuntimeException failure) {
                error = Failures.describe(failure);
            }
        }
        new LogLine("run_failed")
                .with("target", target)
                .with("narrowed", false)
                .with("error", error)
                .write(context);
        String hour = app.clock().instant().truncatedTo(ChronoUnit.HOURS).toString();
        Object data = Json.object().put("target", target).put("error", error);
        app.events().publish(Events.Type.RUN_FAILED, target, hour, data, context);
        return new Start(target, null, error);
    }
}
