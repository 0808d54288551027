package io.pqax.report.internal;

import io.pqax.advice.Advice;
import io.pqax.advice.AdviceMemory;
import io.pqax.advice.AdviceSettings;
import io.pqax.advice.Advisor;
import io.pqax.advice.Finding;
import io.pqax.advice.FindingStatus;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    private final List<PageObject> headlines = new ArrayList<>();
    private final Map<MeasuredTable.Place, Series> series = new HashMap<>();
    private final Map<String, Resolved> lastSeen = new HashMap<>();

    private final Map<String, Integer> openSince = new HashMap<>();
    private @Nullable Night previous;
    private @Nullable Night last;

    public Timeline(int length, AdviceSettings settings) {
        this.length = length;
        this.settings = settings;
    }

    public void addEarlier(FootprintReader footprint) {
        add(footprint, Measures.ofSummary(footprint));
    }

    public Night add(FootprintReader footprint, Measures measures) {
        previous = last;
        Night night = Night.of(
                measures,
                Advisor.advise(
                        footprint,
                        settings,
                        last == null ? AdviceMemory.NONE : last.advice().memory()));
        int index = headlines.size();
        headlines.add(night.headline());
        for (Night.Table table : night.tables()) {
            Series figures = seriesOf(table.verdict().place());
            figures.totals[index] = table.total();
            figures.files[index] = table.files();
        }
        Map<Long, MeasuredTable.Place> places = new HashMap<>();
        night.advice().verdicts().forEach(verdict -> places.put(verdict.tableId(), verdict.place()));
        for (Finding finding : night.advice().findings()) {
            if (finding.status().state() == FindingStatus.State.NEW) {
                openSince.put(finding.id(), index);
            }
            openSince.putIfAbsent(finding.id(), index);
            MeasuredTable.Place place = places.get(finding.tableId());
            if (place != null
                    && Objects.equals(
                            finding.status().checkedAt(),
                            measures.collectionInfo().collectedAt())) {
                lastSeen.put(finding.id(), new Resolved(finding, place, index));
            }
        }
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

    /** The findings that {@code now} knows to be resolved, the most recent first. */
    List<Resolved> resolvedBy(Advice now) {
        return now.resolved().stream()
                .map(finding -> lastSeen.get(finding.id()))
                .filter(Objects::nonNull)
                .toList();
    }
}
