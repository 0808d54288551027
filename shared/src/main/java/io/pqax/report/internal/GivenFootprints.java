package io.pqax.report.internal;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceContext;
import io.pqax.advice.AdviceMemory;
import io.pqax.advice.Advisor;
import io.pqax.advice.SourceLinks;
import io.pqax.estate.NightSummary;
import io.pqax.estate.internal.Origin;
import io.pqax.format.CollectionInfo;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.format.fields.SourceFields;
import io.pqax.measure.Measures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Footprints that somebody named in any order, sorted into the history of each source. */
public final class GivenFootprints {
    private record DatedFile(Path path, CollectionInfo collection) {
        @Nullable
        Long time() {
            return collection.collectedAt();
        }
    }

    private record SummarisedFile(DatedFile file, @Nullable NightSummary summary) {}

    /** The newest file of a source so far, with its summary and the one before. */
    private static final class SourceChain {
        private final Set<String> itemKeys = new HashSet<>();
        private DatedFile file;
        private @Nullable NightSummary before;
        private @Nullable NightSummary last;

        SourceChain(DatedFile file) {
            this.file = file;
        }
    }

    private final @Nullable String part;
    private final Function<Path, AdviceContext> contextOf;
    private final DatedFile newest;
    private final List<SourceChain> chains = new ArrayList<>();

    /** Summarises all but the newest, one at a time. */
    public GivenFootprints(List<Path> paths, @Nullable String part, Function<Path, AdviceContext> contextOf) {
        this.part = part;
        this.contextOf = contextOf;
        List<DatedFile> files = paths.stream()
                .distinct()
                .map(path -> new DatedFile(
                        path,
                        named(path, () -> FootprintReader.manifestOf(path, part).collection())))
                .sorted(Comparator.comparing(DatedFile::time, Comparator.nullsFirst(Comparator.naturalOrder())))
                .toList();
        newest = files.get(files.size() - 1);
        withStoredSummaries(files.subList(0, files.size() - 1)).forEach(this::add);
    }

    public FootprintReader openNewest() {
        return open(newest);
    }

    /** Call this once, before either of the two below. */
    public boolean areOfOneSource(FootprintReader newestFootprint) {
        advance(newest, itemKeysOf(newestFootprint));
        return chains.size() == 1;
    }

    public NightSummary summaryOfNewest(FootprintReader footprint, Measures measures) {
        return summarise(chains.get(0), footprint, measures, List.of());
    }

    /** Advises on the newest footprint of each source in the light of the others. */
    public List<NightSummary> summaryOfEachSource() {
        List<SourceLinks> links = new ArrayList<>();
        for (SourceChain chain : chains) {
            try (FootprintReader footprint = open(chain.file)) {
                links.add(SourceLinks.of(footprint));
            }
        }
        List<NightSummary> summaries = new ArrayList<>();
        for (int index = 0; index < chains.size(); index++) {
            List<SourceLinks> others = new ArrayList<>(links);
            others.remove(index);
            try (FootprintReader footprint = open(chains.get(index).file)) {
                summaries.add(summarise(chains.get(index), footprint, Measures.ofSummary(footprint), others));
            }
        }
        return summaries;
    }

    private NightSummary summarise(
            SourceChain chain, FootprintReader footprint, Measures measures, List<SourceLinks> others) {
        AdviceMemory memory = chain.before == null ? AdviceMemory.NONE : chain.before.memory();
        AdviceContext context = contextOf.apply(chain.file.path);
        Advice advice = Advisor.advise(footprint, context.settings(), memory, context.otherSourcesWith(others));
        return NightSummary.of(measures, context.settings(), advice, chain.before);
    }

    /**
     * Leaves out the files that a stored summary in their folder stands for. The one just before that summary's own
     * stays, because the newest footprint of a source is advised on again and needs it.
     */
    private static List<SummarisedFile> withStoredSummaries(List<DatedFile> oldestFirst) {
        List<SummarisedFile> kept = new ArrayList<>();
        Set<List<?>> covered = new HashSet<>();
        for (int index = oldestFirst.size() - 1; index >= 0; index--) {
            DatedFile file = oldestFirst.get(index);
            Path folder = file.path.toAbsolutePath().resolveSibling(".");
            if (file.time() != null && covered.contains(List.of(folder, file.time()))) {
                continue;
            }
            NightSummary summary = storedSummary(file);
            kept.add(new SummarisedFile(file, summary));
            if (summary != null) {
                summary.nights().stream()
                        .limit(Math.max(0, summary.nights().size() - 2))
                        .filter(night -> night.at() != null)
                        .forEach(night -> covered.add(List.of(folder, Objects.requireNonNull(night.at()))));
            }
        }
        Collections.reverse(kept);
        return kept;
    }

    private static @Nullable NightSummary storedSummary(DatedFile file) {
        Path stored = file.path.resolveSibling(
                NightSummary.fileNameFor(file.path.getFileName().toString()));
        try {
            return NightSummary.read(Files.newInputStream(stored))
                    .filter(summary -> file.time() != null && file.time().equals(summary.collectedAt()))
                    .orElse(null);
        } catch (IOException | UncheckedIOException absent) {
            return null;
        }
    }

    private void add(SummarisedFile stored) {
        if (stored.summary != null) {
            advance(stored.file, stored.summary.origin().itemKeys()).last = stored.summary;
            return;
        }
        try (FootprintReader footprint = open(stored.file)) {
            SourceChain chain = advance(stored.file, itemKeysOf(footprint));
            if (chain.last == null) {
                chain.last = NightSummary.after(
                        chain.before,
                        footprint,
                        contextOf.apply(stored.file.path).settings());
            }
        }
    }

    /** Makes a file the newest of its source. A copy counts once, or it would hide the change since the run before. */
    private SourceChain advance(DatedFile file, List<String> itemKeys) {
        SourceChain chain = chains.stream()
                .filter(each -> itemKeys.stream().anyMatch(each.itemKeys::contains))
                .findFirst()
                .orElse(null);
        if (chain == null) {
            chain = new SourceChain(file);
            chains.add(chain);
        } else if (file.time() == null || !file.collection.equals(chain.file.collection)) {
            chain.before = chain.last;
            chain.last = null;
            chain.file = file;
        }
        chain.itemKeys.addAll(itemKeys);
        return chain;
    }

    private static List<String> itemKeysOf(FootprintReader footprint) {
        return Origin.itemKeysOf(footprint.summary().rows(SourceFields.SCHEMA));
    }

    private FootprintReader open(DatedFile file) {
        return named(file.path, () -> FootprintReader.open(file.path, part));
    }

    private static <T> T named(Path file, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (FootprintException refused) {
            throw new FootprintException(refused.code(), file.getFileName() + ": " + refused.getMessage());
        }
    }
}
