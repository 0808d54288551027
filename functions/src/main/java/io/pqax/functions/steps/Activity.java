package io.pqax.functions.steps;

import com.microsoft.azure.functions.ExecutionContext;
import com.sun.management.HotSpotDiagnosticMXBean;
import io.pqax.functions.App;
import io.pqax.functions.LogLine;
import io.pqax.functions.steps.StepResult.Status;
import io.pqax.internal.Failures;
import io.pqax.internal.Json;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of an activity: it turns a failure into a value, counts requests and writes the log line. Activities take
 * and give JSON text, because the worker's own mapper cannot read a record.
 */
public final class Activity {
    private static final AtomicBoolean IS_FIRST = new AtomicBoolean(true);

    private final ExecutionContext context;
    private final Map<String, @Nullable Object> tags = new LinkedHashMap<>();
    private @Nullable Storage scanned;

    public Activity(ExecutionContext context) {
        this.context = context;
    }

    /** Adds a field to the log line. */
    public Activity tag(String name, @Nullable Object value) {
        tags.put(name, value);
        return this;
    }

    /** The scanned storage, with counts for this call alone. */
    public Storage scanned() {
        if (scanned == null) {
            scanned = App.current().scanned();
        }
        return scanned;
    }

    public String run(Supplier<StepResult> work) {
        if (IS_FIRST.getAndSet(false)) {
            logWorker();
        }
        long start = System.nanoTime();
        StepResult result;
        try {
            result = work.get();
        } catch (RuntimeException e) {
            result = StepResult.of(Status.FAILED, Failures.describe(e));
            tag("trace", LogLine.traceOf(e));
        }
        LogLine line = new LogLine(result.status() == Status.FAILED ? "step_failed" : "step_completed")
                .with("step", context.getFunctionName());
        tags.forEach(line::with);
        if (scanned != null) {
            Traffic traffic = scanned.traffic();
            result = result.withCounts(traffic.requests(), traffic.bytesRead());
            line.with("requests", traffic.requests())
                    .with("bytes", traffic.bytesRead())
                    .with("throttled", traffic.throttled());
        }
        line.with("durationMs", (System.nanoTime() - start) / 1_000_000)
                .with("error", result.error())
                .write(context);
        return Json.text(result);
    }

    /** Shows whether the plan has passed the template's JVM options on to the worker. */
    private void logWorker() {
        new LogLine("worker_started")
                .with("heapMB", Runtime.getRuntime().maxMemory() >> 20)
                .with(
                        "compilerTier",
                        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                                .getVMOption("TieredStopAtLevel")
                                .getValue())
                .write(context);
    }
}
