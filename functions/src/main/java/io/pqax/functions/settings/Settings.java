package io.pqax.functions.settings;

import io.pqax.advice.AdviceSettings;
import io.pqax.collect.CollectOptions;
import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.internal.Input;
import io.pqax.job.Target;
import io.pqax.job.Webhook;
import io.pqax.job.internal.SettingValues;
import io.pqax.job.internal.TargetParser;
import io.pqax.job.internal.WebhookParser;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The app's settings, which docs/reference/app.md describes. A class and not a record, so that no secret gets printed.
 */
public final class Settings {
    private static final int SHORTEST_KEY = 32;

    private final String storageUrl;
    private final AdviceSettings advice;
    private final List<Target> targets;
    private final @Nullable String cacheKey;
    private final int parallelism;
    private final Duration runTimeout;
    private final @Nullable String exportUrl;
    private final boolean exportsDetails;
    private final @Nullable String topicEndpoint;
    private final boolean hasBlobEvents;
    private final boolean prefersLinks;
    private final List<Webhook> webhooks;

    private Settings(Function<String, Input> setting) {
        storageUrl = SettingValues.account(setting.apply("PQAX_STORAGE_URL"));
        advice = SettingValues.advice(setting.apply("PQAX_ADVICE"), AdviceSettings.DEFAULT);
        int chunkBudget =
                setting.apply("PQAX_CHUNK_BUDGET").number(TargetParser.USUAL_CHUNK_BUDGET, 0, Integer.MAX_VALUE);
        targets = new TargetParser(setting, CollectOptions.DEFAULT, chunkBudget, advice, null)
                .parseAll(json(setting.apply("PQAX_TARGETS")));
        cacheKey = cacheKey(setting.apply("PQAX_CACHE_KEY"));
        parallelism = setting.apply("PQAX_PARALLELISM").number(256, 1, 1024);
        runTimeout =
                Duration.ofMinutes(setting.apply("PQAX_RUN_TIMEOUT_MINUTES").number(360, 1, 2880));
        Input export = setting.apply("PQAX_EXPORT_URL");
        exportUrl = export.isSet() ? SettingValues.folder(export) : null;
        exportsDetails = setting.apply("PQAX_EXPORT_DETAILS").flag();
        Input topic = setting.apply("PQAX_TOPIC_ENDPOINT");
        topicEndpoint = topic.isSet() ? SettingValues.https(topic) : null;
        hasBlobEvents = setting.apply("PQAX_BLOB_EVENTS").flag(true);
        prefersLinks = setting.apply("PQAX_SIGNED_LINKS").flag(true);
        Input channels = setting.apply("PQAX_WEBHOOKS");
        webhooks = channels.isSet() ? WebhookParser.parseAll(json(channels), setting) : List.of();
    }

    /** Throws an {@link InputException} that names the first setting that is wrong. */
    public static Settings of(Map<String, String> environment) {
        return new Settings(name -> Input.of(name, environment.get(name)));
    }

    private static Input json(Input setting) {
        return Input.parse(setting.name(), setting.text());
    }

    private static @Nullable String cacheKey(Input key) {
        if (key.isSet() && SettingValues.secret(key).length() < SHORTEST_KEY) {
            throw key.wrong("must be a random text of at least " + SHORTEST_KEY + " characters.");
        }
        return key.optionalText();
    }

    public List<Target> targets() {
        return targets;
    }

    /** A configured target, or a member of one that stands for every workspace. */
    public Optional<Target> findTarget(String name) {
        return targets.stream().flatMap(target -> target.resolve(name).stream()).findFirst();
    }

    /** Also for a folder of dropped footprints that is named after no target. */
    public AdviceSettings adviceFor(String target) {
        return findTarget(target).map(Target::advice).orElse(advice);
    }

    public String storageUrl() {
        return storageUrl;
    }

    public @Nullable String cacheKey() {
        return cacheKey;
    }

    public int parallelism() {
        return parallelism;
    }

    public Duration runTimeout() {
        return runTimeout;
    }

    public @Nullable String exportUrl() {
        return exportUrl;
    }

    public ExportOptions exportOptions() {
        ExportOptions all = ExportOptions.of(ExportFormat.DELTA);
        return exportsDetails ? all : all.withoutDetails();
    }

    /** False where Event Grid cannot reach the app, so that the blob trigger is never called. */
    public boolean hasBlobEvents() {
        return hasBlobEvents;
    }

    /** False where a caller of the API may have no network path to the storage account. */
    public boolean prefersLinks() {
        return prefersLinks;
    }

    public List<Webhook> webhooks() {
        return webhooks;
    }

    public @Nullable String topicEndpoint() {
        return topicEndpoint;
    }
}
