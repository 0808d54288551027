package io.pqax.cli.options;

import io.pqax.collect.Cache;
import io.pqax.collect.CollectOptions;
import io.pqax.collect.Collected;
import io.pqax.collect.Source;
import io.pqax.job.SourceCollection;
import io.pqax.job.Target;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** Collects the sources of one command under one sign-in and one limit on requests, and says what each footprint holds. */
public final class CollectionRunner {
    private final CommandSpec spec;
    private final Storage storage;
    private final @Nullable Path cacheFolder;
    private final boolean isAlone;

    /** @param isAlone false where several sources are collected at once, whose progress would mix */
    CollectionRunner(CommandSpec spec, Storage storage, @Nullable Path cacheFolder, boolean isAlone) {
        this.spec = spec;
        this.storage = storage;
        this.cacheFolder = cacheFolder;
        this.isAlone = isAlone;
    }

    public Storage storage() {
        return storage;
    }

    public Collected collect(Target target, Path output) {
        return collect(target.source(), target.options(), output);
    }

    public Collected collect(Source source, CollectOptions options, Path output) {
        Traffic traffic = storage.traffic().separateCounts();
        Collected collected;
        try (TableProgress progress =
                new TableProgress(spec.commandLine().getOut(), traffic, /* mayDrawBar= */ !Commands.isVerbose(spec))) {
            collected = new SourceCollection(source)
                    .withOptions(options)
                    .withStorage(storage.counting(traffic))
                    .withCache(openCache())
                    .withProgress(isAlone ? progress : progress.onlyPauses())
                    .to(output);
        }
        report(collected, traffic, isAlone ? output.getFileName().toString() : source.name());
        return collected;
    }

    private synchronized @Nullable Cache openCache() {
        return cacheFolder == null
                ? null
                : CacheKey.open(cacheFolder, spec.commandLine().getErr());
    }

    private synchronized void report(Collected collected, Traffic traffic, String name) {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        out.println(name + ": " + collected.tables() + " tables, " + collected.footers()
                + " footers read, " + collected.issueCount() + " issues, " + traffic.requests() + " requests, "
                + traffic.bytesRead() + " bytes read; "
                + (collected.validation().isValid() ? "valid" : "INVALID"));
        collected.validation().issues().forEach(out::println);
        out.flush();
        if (collected.firstIssue() != null) {
            err.println("Issues: " + collected.issues() + ". The first is " + collected.firstIssue());
        }
        collected.notes().forEach(note -> err.println("Note: " + note));
    }
}
