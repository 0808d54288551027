package io.pqax.job;

import io.pqax.advice.SourceLinks;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * What other targets hold that concerns one target. A clone or a copy is still there when its source is left out of a
 * run, so it is not forgotten at once.
 *
 * @param leftOutAt when each target that the last run did not have was first missed
 */
record OthersLinks(Map<String, SourceLinks> byTarget, Map<String, Long> leftOutAt) {
    static final OthersLinks NONE = new OthersLinks(Map.of(), Map.of());

    private static final Duration REMEMBERED = Duration.ofDays(90);

    List<SourceLinks> sources() {
        return byTarget.values().stream()
                .sorted(Comparator.comparing(SourceLinks::scope))
                .toList();
    }

    /** @param run the links of all of a run's targets by their names, {@code own} among them */
    OthersLinks after(Map<String, SourceLinks> run, SourceLinks own, long now) {
        Map<String, SourceLinks> known = new TreeMap<>();
        UnaryOperator<SourceLinks> relevant = own.relevance();
        run.forEach((target, links) -> {
            if (!links.equals(own)) {
                known.put(target, relevant.apply(links));
            }
        });
        byTarget.forEach((target, links) -> {
            if (!run.containsKey(target) && now - leftOutAt.getOrDefault(target, now) <= REMEMBERED.toMillis()) {
                known.put(target, relevant.apply(notCoveredBy(run, links)));
            }
        });
        known.values()
                .removeIf(links -> links.tables().isEmpty() && links.models().isEmpty());
        Map<String, Long> leftOut = known.keySet().stream()
                .filter(target -> !run.containsKey(target))
                .collect(Collectors.toMap(target -> target, target -> leftOutAt.getOrDefault(target, now)));
        return new OthersLinks(known, leftOut);
    }

    /** A renamed workspace is in the run under another name. Its models go, or their sizes would count twice. */
    private static SourceLinks notCoveredBy(Map<String, SourceLinks> run, SourceLinks leftOut) {
        Set<String> covered = run.values().stream()
                .filter(links -> links.scope().equals(leftOut.scope()))
                .flatMap(links -> links.tables().stream())
                .map(SourceLinks.LinkedTable::location)
                .collect(Collectors.toSet());
        return new SourceLinks(
                leftOut.scope(),
                leftOut.tables().stream()
                        .filter(table -> !covered.contains(table.location()))
                        .toList(),
                List.of());
    }
}
