package io.pqax.functions.settings;

import io.pqax.advice.AdviceSettings;
import io.pqax.internal.Input;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The app's settings, which docs/app.md describes. A class and not a record, so that no secret gets printed.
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

    private Settings(Function<String, Input> setting) {
        storageUrl = Values.account(setting.apply("PQAX_STORAGE_URL"));
        advice = Values.advice(setting.apply("PQAX_ADVICE"), AdviceSettings.DEFAULT);
        int chunkBudget = setting.apply("PQAX_CHUNK_BUDGET").number(2_000_000, 0, Integer.MAX_VALUE);
        targets = new TargetParser(setting, chunkBudget, advice).parseAll(setting.apply("PQAX_TARGETS"));
        cacheKey = cacheKey(setting.apply("PQAX_CACHE_KEY"));
        parallelism = setting.apply("PQAX_PARALLELISM").number(256, 1, 1024);
        runTimeout =
                Duration.ofMinutes(setting.apply("PQAX_RUN_TIMEOUT_MINUTES").number(360, 1, 2880));
        Input export = setting.apply("PQAX_EXPORT_URL");
        exportUrl = export.isSet() ? Values.folder(export) : null;
        exportsDetails = setting.apply("PQAX_EXPORT_DETAILS").flag();
        Input topic = setting.apply("PQAX_TOPIC_ENDPOINT");
        topicEndpoint = topic.isSet() ? Values.https(topic) : null;
    }

    /** Throws an {@link InputException} that names the first setting that is wrong. */
    public static Settings of(Map<String, String> environment) {
        return new Settings(name -> Input.of(name, environment.get(name)));
    }

    private static @Nullable String cacheKey(Input key) {
        if (key.isSet() && Values.secret(key).length() < SHORTEST_KEY) {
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

    public boolean exportsDetails() {
        return exportsDetails;
    }

    public @Nullable String topicEndpoint() {
        return topicEndpoint;
    }
}
