package io.pqax.job;

import com.azure.core.credential.TokenCredential;
import io.pqax.PqaxException;
import io.pqax.collect.Cache;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collected;
import io.pqax.collect.Collector;
import io.pqax.collect.Source;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.TemporaryFolder;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** The collection of one source in this process. Everything but the source has a default. */
public final class SourceCollection {
    private static final int NETWORK_REQUESTS = 512;

    /** A mount is a network behind a folder. A disk gains nothing from more threads than cores. */
    private static final int MOUNT_REQUESTS = 32;

    private final Source source;
    private CollectOptions options = CollectOptions.DEFAULT;
    private Storage storage;
    private @Nullable Cache cache;
    private Clock clock = Clock.systemUTC();
    private Collector.Progress progress = Collector.Progress.SILENT;

    public SourceCollection(Source source) {
        this.source = source;
        this.storage = withoutCredential(usualParallelism(source));
    }

    /** The most requests that are worth having in flight to such a source. */
    public static int usualParallelism(Source source) {
        return switch (source.kind()) {
            case LOCAL, FOLDER -> Math.max(2, Runtime.getRuntime().availableProcessors());
            case MOUNT -> MOUNT_REQUESTS;
            case WORKSPACE, ADLS, SHARE -> NETWORK_REQUESTS;
        };
    }

    public SourceCollection withOptions(CollectOptions given) {
        options = given;
        return this;
    }

    public SourceCollection withCredential(TokenCredential credential) {
        return withStorage(new Storage(() -> credential, new Traffic(usualParallelism(source))));
    }

    /** In place of a credential, to share a sign-in and a limit on requests with other collections. */
    public SourceCollection withStorage(Storage given) {
        storage = given;
        return this;
    }

    public SourceCollection withCache(@Nullable Cache given) {
        cache = given;
        return this;
    }

    public SourceCollection withClock(Clock given) {
        clock = given;
        return this;
    }

    public SourceCollection withProgress(Collector.Progress given) {
        progress = given;
        return this;
    }

    /** Collects, and writes the footprint to this file. */
    public Collected to(Path file) {
        TemporaryFolder.clearAbandoned();
        try (TemporaryFolder work = new TemporaryFolder("pqax-work")) {
            return new Collector(source, options, storage, work.store(), cache, clock).collectAll(file, progress);
        }
    }

    static Storage withoutCredential(int parallelism) {
        return new Storage(
                () -> {
                    throw new PqaxException("Storage in Azure needs a credential. Give one with withCredential.");
                },
                new Traffic(parallelism));
    }
}
