package io.pqax.report.internal;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.advice.Finding;
import io.pqax.advice.Trend;
import io.pqax.advice.Verdict;
import io.pqax.diff.Comparison;
import io.pqax.diff.TableChange;
import io.pqax.format.FootprintReader;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.TableOrder;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the page needs of footprints that are added oldest first. Only the last two are kept whole. */
public final class Timeline {
    /** @param lastSeen the index of the last footprint that had the finding */
    record Resolved(Finding finding, MeasuredTable.Place place, int lastSeen) {}

    /** A table's figures in each footprint; NaN where it was missing or not read. */
    static final class Series {
        final double[] totals;
        final double[] files;

        Series(int length) {
            totals = new double[length];
            Arrays.fill(totals, NanMath.ABSENT);
            files = totals.clone();
        }
    }

    private final int length;
    private final AdviceSettings settings;
    private final Trend trend = new Trend();
    private final List<PageObject> headlines = new ArrayList<>();
    private final Map<MeasuredTable.Place, Series> series = new HashMap<>();
    /** For each footprint but the last, its findings that the next one lacks. */
    private final List<Advice> vanished = new ArrayList<>();

    private final Map<String, Integer> openSince = new HashMap<>();
    private @Nullable Night previous;
    private @Nullable Night last;

    public Timeline(int length, AdviceSettings settings) {
        this.length = length;
        this.settings = settings;
    }

    public void addEarlier(FootprintReader footprint) {
        trend.add(add(footprint, Measures.ofSummary(footprint)).measures());
    }

    public Night add(FootprintReader footprint, Measures measures) {
        previous = last;
        Night night = Night.of(measures, Advisor.advise(footprint, settings, trend));
        int index = headlines.size();
        headlines.add(night.headline());
        for (Night.Table table : night.tables()) {
            Series figures = seriesOf(table.verdict().place());
            figures.totals[index] = table.total();
            figures.files[index] = table.files();
        }
        if (previous != null) {
            vanished.add(withoutThoseOf(night.advice(), previous.advice()));
            night.advice().resolvedSince(previous.advice()).forEach(finding -> openSince.remove(finding.id()));
        }
        night.advice().findings().forEach(finding -> openSince.putIfAbsent(finding.id(), index));
        last = night;
        return night;
    }

    List<PageObject> headlines() {
        return headlines;
    }

    Series seriesOf(MeasuredTable.Place place) {
        return series.computeIfAbsent(place, key -> new Series(length));
    }

    /** The index of the footprint since which a finding has been open. */
    @Nullable
    Integer openSince(Finding finding) {
        return openSince.get(finding.id());
    }

    /** What became of each table between the last two footprints. */
    List<TableChange> lastChanges() {
        return previous == null || last == null
                ? List.of()
                : Comparison.of(previous.measures(), last.measures()).changes(TableOrder.TOTAL);
    }

    /** The findings of any earlier footprint that {@code now} has checked again and cleared, the most recent first. */
    List<Resolved> resolvedBy(Advice now) {
        List<Resolved> resolved = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int index = vanished.size() - 1; index >= 0; index--) {
            Map<Long, MeasuredTable.Place> places = vanished.get(index).verdicts().stream()
                    .collect(Collectors.toMap(Verdict::tableId, Verdict::place, (first, repeat) -> first));
            for (Finding finding : now.resolvedSince(vanished.get(index))) {
                MeasuredTable.Place place = places.get(finding.tableId());
                if (place != null && seen.add(finding.id())) {
                    resolved.add(new Resolved(finding, place, index));
                }
            }
        }
        return resolved;
    }

    private static Advice withoutThoseOf(Advice newer, Advice older) {
        Set<String> open = newer.findings().stream().map(Finding::id).collect(Collectors.toSet());
        List<Finding> gone = older.findings().stream()
                .filter(finding -> !open.contains(finding.id()))
                .toList();
        Set<Long> tables = gone.stream().map(Finding::tableId).collect(Collectors.toSet());
        List<Verdict> verdicts = older.verdicts().stream()
                .filter(verdict -> tables.contains(verdict.tableId()))
                .toList();
        return new Advice(gone, verdicts, older.sku(), List.of());
    }
}
