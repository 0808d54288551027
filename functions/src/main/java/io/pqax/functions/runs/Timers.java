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
import io.pqax.functions.LogLine;
import io.pqax.functions.footprints.Backlog;
import io.pqax.functions.footprints.ExportFunctions;
import io.pqax.functions.nights.NightStarter;
import io.pqax.functions.steps.Orchestrations;
import io.pqax.internal.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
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
            new NightStarter(app, client, context).startAll();
        }
    }

    /** Stands in for the blob trigger where Event Grid cannot call it. A file is given one delivery a day. */
    @FunctionName("FindDropped")
    public void findDropped(
            @TimerTrigger(name = "timer", schedule = "0 */15 * * * *") String timer,
            @DurableClientInput(name = "durable") DurableClientContext durable) {
        App app = App.current();
        if (app.settings().hasBlobEvents()) {
            return;
        }
        RunRecords records = new RunRecords(app);
        LocalDate today = LocalDate.ofInstant(app.clock().instant(), ZoneOffset.UTC);
        try (DurableTaskClient client = durable.getClient()) {
            for (Backlog.Pending file :
                    Backlog.find(app, "", app.clock().millis(), (run, blob) -> records.isGivenUp(run.requestedAt()))) {
                String id = today + "-"
                        + UUID.nameUUIDFromBytes(
                                Json.bytes(List.of(file.arrival(), file.blob().version())));
                Orchestrations.startOnce(client, ExportFunctions.DELIVER, file.arrival(), id);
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
            new LogLine("run_failed").withFailure(e).write(context);
            throw e;
        }
    }
}
