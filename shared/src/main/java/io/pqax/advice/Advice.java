package io.pqax.advice;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.pqax.format.Rows;
import io.pqax.format.internal.Timestamps;
import io.pqax.internal.Json;
import io.pqax.measure.JsonObject;
import io.pqax.measure.Prices;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The advice for a footprint.
 *
 * @param findings those that are new, open or accepted, the most pressing first
 * @param resolved those that were resolved in the last 90 days, the most recent first
 * @param verdicts one for each table, in the footprint's order
 * @param gaps items and folders that could not be listed and are not silenced. Whole tables may be missing there.
 * @param models the semantic models that read the footprint's tables
 * @param warnings problems with the footprint or the settings that limit the advice
 * @param unusedPatterns those of the settings that match nothing in any of the sources
 * @param comparedWith the time of the previous footprint; null if there is no history, and so every finding is new
 * @param memory what the advice for the next footprint of this source needs to know of this one and those before
 */
public record Advice(
        List<Finding> findings,
        List<Finding> resolved,
        List<Verdict> verdicts,
        List<String> gaps,
        List<ModelLoad> models,
        @Nullable Sku sku,
        Prices prices,
        List<String> warnings,
        List<String> unusedPatterns,
        @Nullable Long comparedWith,
        AdviceMemory memory) {

    /** One ranked list for several sources. Its memory serves only to total the savings. */
    public static Advice merge(List<Advice> sources) {
        if (sources.size() == 1) {
            return sources.get(0);
        }
        Map<String, Saving> saved = new TreeMap<>();
        sources.forEach(advice -> advice.savedByTeam().forEach((team, more) -> saved.merge(team, more, Saving::plus)));
        return new Advice(
                all(sources, Advice::findings).sorted(Finding.RANKING).toList(),
                all(sources, Advice::resolved)
                        .sorted(Finding.LAST_RESOLVED_FIRST)
                        .toList(),
                all(sources, Advice::verdicts).toList(),
                all(sources, Advice::gaps).toList(),
                all(sources, Advice::models).toList(),
                sources.stream().map(Advice::sku).distinct().count() == 1 ? sources.get(0).sku : null,
                sources.get(0).prices,
                all(sources, Advice::warnings).distinct().toList(),
                inAll(sources.stream().map(Advice::unusedPatterns).toList()),
                sources.stream()
                        .map(Advice::comparedWith)
                        .filter(Objects::nonNull)
                        .max(Long::compare)
                        .orElse(null),
                new AdviceMemory(AdviceMemory.VERSION, null, List.of(), List.of(), saved, List.of()));
    }

    /** The warnings, and one for each unused pattern. */
    public List<String> allWarnings() {
        return Stream.concat(warnings.stream(), warningsOfPatterns(List.of(unusedPatterns)).stream())
                .toList();
    }

    /** Most patterns are meant for one source, so only one that no source uses is probably mistyped. */
    public static List<String> warningsOfPatterns(Collection<List<String>> unusedOfEachSource) {
        return inAll(unusedOfEachSource).stream()
                .map(pattern -> "No table matches " + Json.text(pattern) + " of the settings.")
                .toList();
    }

    /** Whether a finding that was not accepted is at least this severe. */
    public boolean hasFindingOf(Severity least) {
        return findings.stream()
                .anyMatch(finding -> finding.status().state() != FindingStatus.State.ACCEPTED
                        && finding.severity().isAtLeast(least));
    }

    /** Whether every table could be checked, apart from those that the settings silence. */
    @JsonIgnore
    public boolean isComplete() {
        return gaps.isEmpty() && verdicts.stream().noneMatch(Verdict::failsGate);
    }

    /** The storage that resolved findings were measured to free, since the first night. */
    public Saving saved() {
        return savedByTeam().values().stream().reduce(Saving.NONE, Saving::plus);
    }

    public Map<String, Saving> savedByTeam() {
        return memory.savedByTeam();
    }

    /** The findings, and then the resolved ones, as rows of {@link FindingFields}. */
    public Rows rows() {
        return FindingFields.rows(findings, resolved);
    }

    public JsonObject json() {
        return new JsonObject()
                .put("findings", findings.stream().map(Finding::json))
                .put("resolved", resolved.stream().map(Finding::json))
                .put("saved", new JsonObject().put("size", saved().size()).put("monthlySaving", saved().monthly()))
                .put("comparedWith", comparedWith == null ? null : Timestamps.format(comparedWith))
                .put("currency", prices.currency())
                .put("sku", sku == null ? null : sku.name())
                .put("warnings", allWarnings())
                .put("notListed", gaps)
                .put("tables", verdicts.stream().map(Verdict::json));
    }

    /** Prints the findings and verdicts for a person, under the name {@code file}. */
    public void print(String file, PrintWriter out) {
        new AdviceText(this, out).print(file);
    }

    /** Prints the verdict and the findings of one table of a single footprint. */
    public void printTable(long tableId, PrintWriter out) {
        new TableFindingsText(this, out).print(tableId);
    }

    /** Prints a Spark SQL script, with everything but the statements in comments. */
    public void printSql(PrintWriter out) {
        new AdviceText(this, out).printSql();
    }

    private static List<String> inAll(Collection<List<String>> lists) {
        return lists.stream()
                .limit(1)
                .flatMap(List::stream)
                .filter(each -> lists.stream().allMatch(list -> list.contains(each)))
                .toList();
    }

    private static <T> Stream<T> all(List<Advice> sources, Function<Advice, List<T>> part) {
        return sources.stream().flatMap(advice -> part.apply(advice).stream());
    }
}
