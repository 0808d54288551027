package io.pqax.advice.internal.history;

import io.pqax.advice.Finding;
import io.pqax.advice.FindingStatus;
import io.pqax.advice.FindingSubject;
import io.pqax.advice.Gain;
import io.pqax.advice.Saving;
import io.pqax.advice.internal.rules.Gauge;
import io.pqax.advice.internal.subject.AdvisedSource;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Subject;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The findings that were resolved, with the gains that were measured, and the total saved by each team. */
final class Resolutions {
    private final AdvisedSource source;
    private final List<Finding> findings;
    private final Map<String, Saving> savedByTeam;
    private final Map<List<?>, Subject> byPlace = new HashMap<>();

    Resolutions(AdvisedSource source, List<Finding> earlier, Map<String, Saving> savedEarlier) {
        this.source = source;
        this.findings = new ArrayList<>(earlier);
        this.savedByTeam = new TreeMap<>(savedEarlier);
        source.subjects()
                .forEach(subject ->
                        byPlace.putIfAbsent(Arrays.asList(subject.name().source(), subject.path()), subject));
    }

    /** The properties that decide which files count as dead. A longer retention ends a finding and frees nothing. */
    static String retention(Subject subject) {
        Map<String, String> settings =
                new TreeMap<>(subject instanceof AdvisedTable table ? table.properties() : Map.of());
        settings.keySet()
                .removeIf(
                        key -> !key.equals("delta.deletedFileRetentionDuration") && !key.startsWith("history.expire."));
        return settings.isEmpty() ? "" : settings.toString();
    }

    /** One that has come back is no longer resolved, though what it saved then still counts. */
    List<Finding> findingsApartFrom(List<Finding> current) {
        Set<String> open = current.stream().map(Finding::id).collect(Collectors.toSet());
        return findings.stream()
                .filter(finding -> !open.contains(finding.id()))
                .sorted(Finding.LAST_RESOLVED_FIRST)
                .toList();
    }

    Map<String, Saving> savedByTeam() {
        return savedByTeam;
    }

    /** Resolves findings whose rules were checked again and no longer fire. */
    void addCleared(Subject subject, List<Remembered.Tracked> cleared) {
        List<Remembered.Tracked> shown = shown(cleared);
        // All that is stored includes the dead files, which must not count twice.
        boolean hasStored = shown.stream().anyMatch(tracked -> tracked.gauge() == Gauge.STORED);
        for (Remembered.Tracked tracked : shown) {
            Gauge gauge = tracked.gauge();
            boolean isComparable = gauge != null
                    && (tracked.retention().equals(retention(subject))
                            || (gauge != Gauge.DEAD_FILES && gauge != Gauge.EXPIRED_SNAPSHOTS));
            double left = gauge != null && isComparable ? gauge.read(subject) : NanMath.ABSENT;
            resolve(
                    tracked,
                    subject.name().withoutRow(),
                    NanMath.unbox(tracked.reading()) - left,
                    !hasStored || gauge == Gauge.STORED);
        }
    }

    /** Resolves the findings of something that is gone. What is still stored in its place was not freed. */
    void addDeleted(Remembered missing) {
        Subject successor = byPlace.get(Arrays.asList(missing.item(), missing.path()));
        double left = successor == null ? 0 : successor.storedSize();
        List<Remembered.Tracked> shown = shown(missing.findings());
        boolean hasStored = shown.stream().anyMatch(tracked -> tracked.gauge() == Gauge.STORED);
        for (Remembered.Tracked tracked : shown) {
            boolean counts = !hasStored || tracked.gauge() == Gauge.STORED;
            double gained = successor == null || tracked.gauge() == Gauge.STORED
                    ? NanMath.unbox(tracked.reading()) - left
                    : NanMath.ABSENT;
            resolve(tracked, tracked.finding().subject(), gained, counts);
        }
    }

    private void resolve(Remembered.Tracked tracked, FindingSubject name, double fall, boolean countsAsSaved) {
        Finding finding = tracked.shownAs(name, source);
        Gauge gauge = tracked.gauge();
        Gain promised = finding.gain();
        Double promisedSaving = finding.monthlySaving();
        Gain measured = gauge == null || !NanMath.isPresent(fall)
                ? null
                : new Gain(Math.round(Math.max(0, fall)), gauge.unit(), false);
        Double saving = measured == null || promised == null || promisedSaving == null
                ? null
                : promisedSaving * (double) measured.amount() / (double) Math.max(1, promised.amount());
        FindingStatus status = new FindingStatus(
                FindingStatus.State.RESOLVED,
                finding.status().since(),
                source.collectedAt(),
                null,
                null,
                measured,
                saving);
        findings.add(finding.with(name, finding.remedy(), status));
        if (countsAsSaved
                && gauge != null
                && gauge.freesStorage()
                && measured != null
                && saving != null
                && measured.amount() > 0) {
            savedByTeam.merge(name.team(), new Saving(measured.amount(), saving), Saving::plus);
        }
    }

    /** A covered finding ends with the one that stood for it. */
    private static List<Remembered.Tracked> shown(List<Remembered.Tracked> all) {
        return all.stream().filter(tracked -> !tracked.isCovered()).toList();
    }
}
