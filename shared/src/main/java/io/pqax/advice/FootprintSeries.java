package io.pqax.advice;

import io.pqax.PqaxException;
import io.pqax.format.FootprintReader;
import io.pqax.format.fields.SourceFields;
import io.pqax.measure.Measures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The footprints of one source that a user gave as files.
 *
 * @param earlier in any order
 */
record FootprintSeries(Described newest, List<Described> earlier) {
    /** @param items the names of its items, since two sources can be different items of one workspace */
    record Described(Path file, long collectedAt, SourceLinks links, Set<String> items) {
        static Described of(Path file, @Nullable String part) {
            try (FootprintReader footprint = FootprintReader.open(file, part)) {
                Measures measures = Measures.ofSummary(footprint);
                Set<String> items = measures.summary().rows(SourceFields.SCHEMA).stream()
                        .map(item -> item.getOr(SourceFields.ITEM_ID, item.getOr(SourceFields.NAME, "")))
                        .collect(Collectors.toSet());
                long time = Objects.requireNonNullElse(measures.collectionInfo().collectedAt(), 0L);
                return new Described(file, time, SourceLinks.of(measures), items);
            }
        }

        boolean isOfSameSource(Described other) {
            return links.scope().equals(other.links.scope()) && !Collections.disjoint(items, other.items);
        }
    }

    /** With a single source, every earlier footprint is taken to be of it, even if it was moved or renamed since. */
    static List<FootprintSeries> of(List<Path> files, List<Path> earlierFiles, @Nullable String part) {
        List<Described> newestFirst = files.stream()
                .map(file -> Described.of(file, part))
                .sorted(Comparator.comparingLong(Described::collectedAt).reversed())
                .toList();
        List<FootprintSeries> all = new ArrayList<>();
        for (Described footprint : newestFirst) {
            find(all, footprint)
                    .ifPresentOrElse(
                            series -> series.earlier.add(footprint),
                            () -> all.add(new FootprintSeries(footprint, new ArrayList<>())));
        }
        for (Path file : earlierFiles) {
            Described footprint = Described.of(file, part);
            (all.size() == 1
                            ? all.get(0)
                            : find(all, footprint)
                                    .orElseThrow(
                                            () -> new PqaxException(
                                                    file
                                                            + " is not an earlier footprint of any of the sources. Leave it out, or add its source's newest one.")))
                    .earlier.add(footprint);
        }
        all.sort(Comparator.comparingInt(series -> files.indexOf(series.newest.file)));
        return all;
    }

    /** What other sources need to know, also of clones that only the earlier footprints show. */
    SourceLinks links(@Nullable String part, AdviceSettings settings) {
        return earlier.isEmpty()
                ? newest.links
                : newest.links.withUnseenClones(
                        advise(part, settings, List.of()).memory());
    }

    Advice advise(@Nullable String part, AdviceSettings settings, List<SourceLinks> otherSources) {
        AdviceMemory memory = AdviceMemory.NONE;
        List<Described> oldestFirst = earlier.stream()
                .filter(footprint -> footprint.collectedAt < newest.collectedAt)
                .sorted(Comparator.comparingLong(Described::collectedAt))
                .toList();
        for (Described footprint : oldestFirst) {
            memory = advise(footprint, part, settings, memory, otherSources).memory();
        }
        return advise(newest, part, settings, memory, otherSources);
    }

    private static Advice advise(
            Described described,
            @Nullable String part,
            AdviceSettings settings,
            AdviceMemory memory,
            List<SourceLinks> others) {
        try (FootprintReader footprint = FootprintReader.open(described.file, part)) {
            return Advisor.advise(footprint, settings, memory, others);
        }
    }

    private static Optional<FootprintSeries> find(List<FootprintSeries> all, Described footprint) {
        return all.stream()
                .filter(series -> series.newest.isOfSameSource(footprint))
                .findFirst();
    }
}
