package io.pqax.functions.runs;

import com.microsoft.azure.functions.ExecutionContext;
import io.pqax.functions.LogLine;
import io.pqax.functions.settings.Narrowing;
import io.pqax.functions.steps.Activity;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a run was asked to do. Its id also names its orchestration, its work folder and its footprint.
 *
 * @param requestedAt milliseconds since 1970
 * @param night the id of the night that waits for it; null if it was started by itself
 */
public record RunRequest(
        String id,
        String target,
        @Nullable Narrowing narrowing,
        long requestedAt,
        @Nullable String night) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-").withZone(ZoneOffset.UTC);

    static RunRequest create(String target, @Nullable Narrowing narrowing, Instant now, @Nullable String night) {
        return new RunRequest(newId(now), target, narrowing, now.toEpochMilli(), night);
    }

    public static String newId(Instant now) {
        return TIME.format(now) + UUID.randomUUID().toString().substring(24);
    }

    static boolean couldBeId(String text) {
        return text.matches("\\d{8}-\\d{6}-[0-9a-f]{12}");
    }

    public boolean narrowed() {
        return narrowing != null;
    }

    Activity activity(ExecutionContext context) {
        return new Activity(context).tag("run", id).tag("target", target);
    }

    LogLine log(String event) {
        return new LogLine(event).with("run", id).with("target", target).with("narrowed", narrowed());
    }
}
