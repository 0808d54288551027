package io.pqax.cli.options;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Selection;
import io.pqax.collect.Source;
import io.pqax.format.Depth;
import io.pqax.job.SourceCollection;
import io.pqax.job.internal.TargetParser;
import io.pqax.storage.Storage;
import io.pqax.storage.Traffic;
import io.pqax.table.ReadOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that {@code collect} and {@code run} share. */
@SuppressWarnings("NullAway.Init")
public final class CollectionOptions {
    private static final int HIGHEST_CEILING = 4096;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--depth",
            paramLabel = "DEPTH",
            description = "The detail kept: summary, files, rowGroups or columnChunks (the default).")
    private String depth = "columnChunks";

    @Option(
            names = "--level",
            paramLabel = "N",
            description = "1 reads the logs, 2 (the default) also the footers, 3 also dictionary page headers.")
    private int level = ReadOptions.DEFAULT.level().number();

    @Option(names = "--max-footers", paramLabel = "N", description = "Footers read for each table. Default 0, all.")
    private int maxFooters = ReadOptions.DEFAULT.maxFooters();

    @Option(
            names = "--max-commits",
            paramLabel = "N",
            description = "Commits read for each table's history. Default 30.")
    private int maxCommits = ReadOptions.DEFAULT.maxCommits();

    @Option(
            names = "--max-chunks",
            paramLabel = "N",
            description = "Column chunks kept, past which the largest tables keep only row groups. Default 0, all.")
    private @Nullable Long maxChunks;

    @Option(
            names = "--include",
            paramLabel = "PATTERN",
            description = "Collect only such tables, as in dbo.fact_*. Repeatable.")
    private List<String> include = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "PATTERN", description = "Leave out such tables or folders. Repeatable.")
    private List<String> exclude = new ArrayList<>();

    @Option(
            names = "--search-depth",
            paramLabel = "N",
            description = "Levels searched for tables, outside an item's Tables. Default: all.")
    private int searchDepth = Selection.DEFAULT_DEPTH;

    @Option(
            names = "--parallelism",
            paramLabel = "N",
            description = "The most requests in flight; fewer while the store pushes back. Default 512 over a network.")
    private @Nullable Integer parallelism;

    @Option(names = "--data-values", description = "Record chunk bounds, operation parameters and constraints.")
    private boolean dataValues;

    @Option(names = "--partition-values", description = "Record partition values, and leave paths unmasked.")
    private boolean partitionValues;

    @Option(names = "--cool-footers", description = "Also read footers in the cool and cold tiers, at a higher price.")
    private boolean coolFooters;

    @Mixin
    private FolderArguments folders;

    @Mixin
    private FabricArguments fabric;

    @Mixin
    private IdentityOptions identity;

    public CollectOptions options() {
        if (parallelism != null && (parallelism < 1 || parallelism > HIGHEST_CEILING)) {
            throw new ParameterException(spec.commandLine(), "--parallelism must be 1 to " + HIGHEST_CEILING + ".");
        }
        try {
            return new CollectOptions(
                            depth(),
                            new ReadOptions(level, maxFooters, maxCommits, dataValues),
                            partitionValues,
                            Objects.requireNonNullElse(maxChunks, 0L),
                            new Selection(include, exclude, searchDepth))
                    .withCoolFooters(coolFooters)
                    .withFolders(folders.options())
                    .withFabric(fabric.options(identity));
        } catch (IllegalArgumentException mistake) {
            throw new ParameterException(spec.commandLine(), mistake.getMessage());
        }
    }

    /** A file of targets gives the footprints that the function app would. */
    public int chunkBudgetOfTargets() {
        return maxChunks == null ? TargetParser.USUAL_CHUNK_BUDGET : (int) Math.min(maxChunks, Integer.MAX_VALUE);
    }

    /** Reports a mistake in the identity before the first request. */
    public CollectionRunner runner(List<Source> sources, boolean writesAzure, @Nullable Path cache, boolean isAlone) {
        boolean usesAzure = writesAzure || sources.stream().anyMatch(CollectionOptions::isAzure);
        identity.check(usesAzure);
        PrintWriter err = spec.commandLine().getErr();
        boolean verbose = Commands.isVerbose(spec);
        if (verbose && usesAzure) {
            err.println("Identity: " + identity.identity());
        }
        int ceiling = parallelism != null
                ? parallelism
                : sources.stream()
                        .mapToInt(SourceCollection::usualParallelism)
                        .max()
                        .orElseThrow();
        Storage storage = new Storage(identity::credential, new Traffic(ceiling, verbose ? err::println : null));
        return new CollectionRunner(spec, storage, cache, isAlone);
    }

    private Depth depth() {
        return Depth.parse(depth)
                .orElseThrow(() -> new IllegalArgumentException("--depth must be " + Depth.CHOICES + "."));
    }

    private static boolean isAzure(Source source) {
        return switch (source.kind()) {
            case WORKSPACE, ADLS -> true;
            case LOCAL, MOUNT, SHARE, FOLDER -> false;
        };
    }
}
