package io.pqax.functions.runs;

import com.microsoft.azure.functions.ExecutionContext;
import com.microsoft.azure.functions.annotation.FunctionName;
import com.microsoft.azure.functions.annotation.TimerTrigger;
import com.microsoft.durabletask.DurableTaskClient;
import com.microsoft.durabletask.OrchestrationRuntimeStatus;
import com.microsoft.durabletask.PurgeInstanceCriteria;
import com.microsoft.durabletask.azurefunctions.DurableClientContext;
import com.microsoft.durabletask.azurefunctions.DurableClientInput;
import io.pqax.functions.App;
import io.pqax.functions.Events;
import io.pqax.functions.LogLine;
import io.pqax.internal.Failures;
import io.pqax.internal.Json;
import io.pqax.internal.Workers;
import io.pqax.job.Target;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** What the app does by itself. */
public final class Timers {
    private static final Duration HISTORY_KEPT = Duration.ofDays(14);

    @FunctionName("Nightly")
    public void nightly(
            @TimerTrigger(name = "timer", schedule = "%PQAX_SCHEDULE%") String timer,
            @DurableClientInput(name = "durable") DurableClientContext durable,
            ExecutionContext context) {
        App app = appOrReport(context);
        try (DurableTaskClient client = durable.getClient()) {
            RunStarter starter = new RunStarter(app, client, context);
            for (Target target : app.settings().targets()) {
                reportingFailure(app, target.name(), context, () -> {
                    List<Target> members = target.members(app.scanned());
                    new Workers(RunStarter.STARTS_AT_A_TIME).forEach(members.size(), index -> {
                        String member = members.get(index).name();
                        reportingFailure(app, member, context, () -> starter.start(member));
                    });
                });
            }
        }
    }

    /** Runs keep answering afterwards, from their records. */
    @FunctionName("PurgeHistory")
    public void purgeHistory(
            @TimerTrigger(name = "timer", schedule = "0 30 12 * * *") String timer,
            @DurableClientInput(name = "durable") DurableClientContext durable)
            throws TimeoutException {
        try (DurableTaskClient client = durable.getClient()) {
            client.purgeInstances(new PurgeInstanceCriteria()
                    .setCreatedTimeFrom(Instant.EPOCH)
                    .setCreatedTimeTo(App.current().clock().instant().minus(HISTORY_KEPT))
                    .setRuntimeStatusList(List.of(
                            OrchestrationRuntimeStatus.COMPLETED,
                            OrchestrationRuntimeStatus.FAILED,
                            OrchestrationRuntimeStatus.TERMINATED))
                    .setTimeout(Duration.ofMinutes(25)));
        }
    }

    /** A wrong setting must raise the alert on failed runs too. */
    private static App appOrReport(ExecutionContext context) {
        try {
            return App.current();
        } catch (RuntimeException e) {
            new LogLine("run_failed").with("error", Failures.describe(e)).write(context);
            throw e;
        }
    }

    /** A target that cannot be started keeps no other from it. */
    private static void reportingFailure(App app, String target, ExecutionContext context, Runnable start) {
        try {
            start.run();
        } catch (RuntimeException e) {
            String error = Failures.describe(e);
            new LogLine("run_failed")
                    .with("target", target)
                    .with("narrowed", false)
                    .with("error", error)
                    .write(context);
            String hour = app.clock().instant().truncatedTo(ChronoUnit.HOURS).toString();
            Object data = Json.object().put("target", target).put("error", error);
            app.events().publish(Events.Type.RUN_FAILED, target, hour, data, context);
        }
    }
}
