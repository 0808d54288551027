package io.pqax.report;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceSettings;
import io.pqax.format.CollectionInfo;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.internal.FileFailures;
import io.pqax.report.internal.Night;
import io.pqax.report.internal.Page;
import io.pqax.report.internal.PageData;
import io.pqax.report.internal.Sizes;
import io.pqax.report.internal.Timeline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One self-contained HTML page about the newest of some footprints. The others show how it came to be so. */
public final class Report {
    private record Dated(Path file, CollectionInfo collection) {
        static Dated of(Path file, @Nullable String part) {
            try {
                return new Dated(file, FootprintReader.manifestOf(file, part).collection());
            } catch (FootprintException refused) {
                throw new FootprintException(refused.code(), file.getFileName() + ": " + refused.getMessage());
            }
        }

        @Nullable
        Long collectedAt() {
            return collection.collectedAt();
        }
    }

    private final Advice advice;
    private final PageData data;

    private Report(Advice advice, PageData data) {
        this.advice = advice;
        this.data = data;
    }

    public static Report of(List<Path> footprints, AdviceSettings settings) {
        return of(footprints, null, settings);
    }

    /**
     * Opens the footprints one at a time, and reads only the summary of all but the newest.
     *
     * @param footprints at least one, in any order; one without a collection time counts as the oldest
     * @param part the embedded part of packages, if it is not the usual one
     */
    public static Report of(List<Path> footprints, @Nullable String part, AdviceSettings settings) {
        if (footprints.isEmpty()) {
            throw new IllegalArgumentException("A report needs at least one footprint.");
        }
        List<Path> files = oldestFirst(footprints, part);
        Timeline timeline = new Timeline(files.size(), settings);
        for (Path earlier : files.subList(0, files.size() - 1)) {
            try (FootprintReader footprint = FootprintReader.open(earlier, part)) {
                timeline.addEarlier(footprint);
            }
        }
        try (FootprintReader footprint = FootprintReader.open(files.get(files.size() - 1), part)) {
            Sizes sizes = Sizes.read(footprint);
            Night newest = timeline.add(footprint, sizes.measures());
            return new Report(newest.advice(), new PageData(newest, timeline, sizes));
        }
    }

    /** The advice for the newest footprint, given the trend of the others. */
    public Advice advice() {
        return advice;
    }

    /** Replaces the page in one step, so that nobody opens half of it. */
    public void write(Path page) {
        Path draft = page.resolveSibling("." + UUID.randomUUID() + ".html");
        try {
            Files.createDirectories(draft.toAbsolutePath().resolveSibling("."));
            try {
                try (Writer out = Files.newBufferedWriter(draft)) {
                    Page.write(data, out);
                }
                Files.move(draft, page, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException failure) {
            throw FileFailures.cannotWrite(page, failure);
        }
    }

    /** The page declares UTF-8. The writer stays open. */
    public void write(Writer out) {
        try {
            Page.write(data, out);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Counts a collection once: a copy beside its original would hide the change since the run before. */
    private static List<Path> oldestFirst(List<Path> files, @Nullable String part) {
        Set<CollectionInfo> seen = new HashSet<>();
        return files.stream()
                .distinct()
                .map(file -> Dated.of(file, part))
                .filter(dated -> dated.collectedAt() == null || seen.add(dated.collection()))
                .sorted(Comparator.comparing(Dated::collectedAt, Comparator.nullsFirst(Comparator.naturalOrder())))
                .map(Dated::file)
                .toList();
    }
}
