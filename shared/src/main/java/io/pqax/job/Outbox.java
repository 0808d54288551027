package io.pqax.job;

import io.pqax.advice.Finding;
import io.pqax.advice.FindingStatus;
import io.pqax.advice.Severity;
import io.pqax.estate.Estate;
import io.pqax.internal.Json;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.OwnFiles;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Remembers which serious findings each recipient has been told of. A finding counts as told only once its message has
 * gone out, so what a failed post would have said is said by the next.
 */
public record Outbox(WritableStore store, Clock clock) {
    /** A finding may be out of sight for a while, as when its source is left out of a run. */
    private static final Duration REMEMBERED = Duration.ofDays(90);

    record Told(Map<String, Long> lastSeenAt) {}

    /** Gives the recipient's news, if there is any, to {@code send}, which throws if its message did not go out. */
    public void tell(String recipient, List<Finding> findings, Consumer<List<Finding>> send) {
        String file = OwnFiles.nameFor(recipient);
        Map<String, Long> told =
                OwnFiles.findJson(store, file, Told.class).map(Told::lastSeenAt).orElse(Map.of());
        List<Finding> serious =
                findings.stream().filter(Outbox::isOpenAndSerious).toList();
        List<Finding> news = serious.stream()
                .filter(finding -> !told.containsKey(keyOf(finding)))
                .toList();
        if (!news.isEmpty()) {
            send.accept(news);
        }
        Map<String, Long> kept = new TreeMap<>(told);
        kept.values().removeIf(seen -> seen < clock.millis() - REMEMBERED.toMillis());
        serious.forEach(finding -> kept.put(keyOf(finding), clock.millis()));
        store.put(file, Json.bytes(new Told(kept)));
    }

    /** Posts one digest to each webhook that has news. False if one failed, which keeps no other from its digest. */
    public boolean sendDigests(Estate estate, List<Webhook> webhooks, JobLog log) {
        boolean areAllSent = true;
        for (Webhook webhook : webhooks) {
            String team = estate.teams().stream()
                    .filter(name -> name.equalsIgnoreCase(webhook.team()))
                    .findFirst()
                    .orElse(null);
            if (team == null && webhook.team() != null) {
                log.warning("No table or folder belongs to the team of the webhook in " + webhook.urlSetting() + ".");
                continue;
            }
            List<Finding> findings = (team == null ? estate : estate.ofTeam(team)).findings();
            try {
                tell(team + "\n" + webhook.urlSetting(), findings, news -> webhook.post(Digest.of(team, news)));
            } catch (RuntimeException failure) {
                log.failure(
                        "The digest for " + webhook.urlSetting() + " was not sent; the next will hold its findings.",
                        failure);
                areAllSent = false;
            }
        }
        return areAllSent;
    }

    private static boolean isOpenAndSerious(Finding finding) {
        FindingStatus.State state = finding.status().state();
        return (state == FindingStatus.State.NEW || state == FindingStatus.State.OPEN)
                && finding.severity().isAtLeast(Severity.HIGH);
    }

    /** A finding that comes back after it was resolved is news again. */
    private static String keyOf(Finding finding) {
        return finding.id() + "@" + finding.status().since();
    }
}
