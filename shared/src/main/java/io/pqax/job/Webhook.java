package io.pqax.job;

import io.pqax.PqaxException;
import io.pqax.internal.Json;
import io.pqax.storage.RetryPolicy;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.http.Reply;
import io.pqax.storage.internal.http.Request;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A Teams or Slack channel that gets a digest. A class and not a record, since its URL is a secret. */
public final class Webhook {
    /** What is not posted now is posted with the next digest, so a run does not wait long for a chat. */
    private static final RetryPolicy RETRIES =
            new RetryPolicy(3, Duration.ofSeconds(2), Duration.ofSeconds(20), Duration.ofMinutes(1));

    public enum Kind {
        TEAMS,
        SLACK
    }

    private final @Nullable String team;
    private final Kind kind;
    private final String urlSetting;
    private final String url;

    /** @param urlSetting where the URL came from, by which messages name this webhook */
    public Webhook(@Nullable String team, Kind kind, String urlSetting, String url) {
        this.team = team;
        this.kind = kind;
        this.urlSetting = urlSetting;
        this.url = url;
    }

    /** Null if it gets the findings of all teams. */
    public @Nullable String team() {
        return team;
    }

    public String urlSetting() {
        return urlSetting;
    }

    /** Follows no redirect. No error quotes the URL or the answer, which may repeat the URL. */
    void post(Digest digest) {
        Request request = Request.of("POST", url, "webhook")
                .with("Content-Type", "application/json; charset=utf-8")
                .withBody(Json.bytes(kind == Kind.SLACK ? digest.forSlack() : digest.forTeams()));
        int status = new Traffic(1, null, RETRIES).send(request, Reply::status);
        if (status / 100 != 2) {
            throw new PqaxException("The webhook answered " + status + ". Check its URL and its kind.");
        }
    }
}
