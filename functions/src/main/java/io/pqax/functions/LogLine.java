package io.pqax.functions;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.PqaxException;
import io.pqax.internal.Failures;
import io.pqax.internal.Json;
import java.util.logging.Level;
import org.jspecify.annotations.Nullable;

/** One line of the log: {@code pqax} and a JSON object, which queries and alerts parse. See docs/reference/operations.md. */
public final class LogLine {
    private final ObjectNode fields = Json.object();

    public LogLine(String event) {
        fields.put("event", event);
    }

    /** Adds the field unless its value is null. */
    public LogLine with(String name, @Nullable Object value) {
        if (value != null) {
            fields.putPOJO(name, value);
        }
        return this;
    }

    public LogLine withFailure(Throwable failure) {
        return with("error", Failures.describe(failure)).with("trace", traceOf(failure));
    }

    /** The stack trace without messages; null for a failure that a user can mend. */
    public static @Nullable String traceOf(Throwable failure) {
        return failure instanceof PqaxException ? null : Failures.trace(failure);
    }

    public void write(ExecutionContext context) {
        context.getLogger().log(fields.has("error") ? Level.WARNING : Level.INFO, "pqax " + Json.text(fields));
    }
}
