package io.pqax.functions;

import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.job.JobLog;

/** Logs the stored footprints that a step has to do without. */
public record HistoryLog(ExecutionContext context) implements JobLog {
    @Override
    public void warning(String message) {
        new LogLine("footprint_skipped").with("error", message).write(context);
    }
}
