package io.pqax.report;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceContext;
import io.pqax.advice.AdviceSettings;
import io.pqax.estate.Estate;
import io.pqax.estate.EstateSource;
import io.pqax.estate.NightSummary;
import io.pqax.format.FootprintReader;
import io.pqax.report.internal.FootprintDetails;
import io.pqax.report.internal.GivenFootprints;
import io.pqax.report.internal.HtmlPage;
import io.pqax.report.internal.PageData;
import io.pqax.report.internal.PageFootprint;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One self-contained HTML page about the newest footprint of a source, and how it came to be so. */
public final class Report {
    private final Advice advice;
    private final PageData data;

    private Report(Advice advice, PageData data) {
        this.advice = advice;
        this.data = data;
    }

    /**
     * The report on a footprint that has been summarised.
     *
     * @param tonight the summary of this footprint, which brings the advice and the history
     */
    public static Report of(FootprintReader footprint, NightSummary tonight) {
        return of(FootprintDetails.read(footprint), tonight);
    }

    public static Report of(List<Path> footprints, AdviceSettings settings) {
        return of(footprints, null, file -> AdviceContext.of(settings));
    }

    /**
     * Footprints of several sources give the page of an estate. Where an earlier footprint has its summary beside it,
     * that stands for it and for those before it.
     *
     * @param footprints at least one, in any order; one without a collection time counts as the oldest
     * @param part the embedded part of packages, if it is not the usual one
     */
    public static Report of(List<Path> footprints, @Nullable String part, Function<Path, AdviceContext> contextOf) {
        if (footprints.isEmpty()) {
            throw new IllegalArgumentException("A report needs at least one footprint.");
        }
        GivenFootprints given = new GivenFootprints(footprints, part, contextOf);
        try (FootprintReader newest = given.openNewest()) {
            if (given.areOfOneSource(newest)) {
                FootprintDetails details = FootprintDetails.read(newest);
                return of(details, given.summaryOfNewest(newest, details.measures()));
            }
        }
        return ofSources(given.summaryOfEachSource());
    }

    /** The page of an estate, from the newest summary of each of its sources. */
    public static Report ofSources(List<NightSummary> summaries) {
        List<EstateSource> sources = new ArrayList<>();
        Map<String, Integer> namesakes = new HashMap<>();
        for (NightSummary summary : summaries) {
            int number = namesakes.merge(summary.workspace(), 1, Integer::sum);
            sources.add(EstateSource.of(summary.workspace() + (number == 1 ? "" : "~" + number), summary));
        }
        Advice advice =
                Advice.merge(summaries.stream().map(NightSummary::advice).toList());
        return new Report(advice, new PageData(Estate.of(sources), Map.of(), null));
    }

    private static Report of(FootprintDetails details, NightSummary tonight) {
        Estate estate = Estate.of(List.of(EstateSource.of("", tonight)));
        PageData data = new PageData(estate, Map.of(), new PageFootprint(details, tonight.advice()));
        return new Report(tonight.advice(), data);
    }

    /** The same page with a line at its top, such as that its data is made up. */
    public Report withNotice(String line) {
        return new Report(advice, new PageData(data.estate().withNotice(line), data.teamLinks(), data.footprint()));
    }

    /** The advice for the newest footprint of each source, given those before it. */
    public Advice advice() {
        return advice;
    }

    /** Replaces the file in one step, so that nobody opens half of it. */
    public void write(Path file) {
        HtmlPage.write(data, file);
    }

    /** The page declares UTF-8. The writer stays open. */
    public void write(Writer out) {
        HtmlPage.write(data, out);
    }
}
