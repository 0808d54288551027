package io.pqax.functions.nights;

import io.pqax.functions.LogLine;
import io.pqax.functions.runs.RunRequest;
import io.pqax.job.Target;
import org.jspecify.annotations.Nullable;

/**
 * Runs that were started together. Times are milliseconds since 1970.
 *
 * @param target the one that was started, which may stand for every workspace; null for all targets
 * @param startedAt before the first of its runs was requested
 * @param lastStartAt after the last was; null for a single run, which has ended already
 */
public record NightRequest(
        String id,
        @Nullable String target,
        long startedAt,
        @Nullable Long lastStartAt) {
    /** What follows a run that was started by itself. */
    public static NightRequest after(RunRequest run) {
        return new NightRequest(run.id() + "-night", run.target(), run.requestedAt(), null);
    }

    boolean covers(Target member) {
        return target == null || target.equals(member.name()) || target.equals(member.givenName());
    }

    LogLine log(String event) {
        return new LogLine(event).with("run", id).with("target", target);
    }
}
