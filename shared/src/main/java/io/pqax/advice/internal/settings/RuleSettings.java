package io.pqax.advice.internal.settings;

import io.pqax.advice.FindingSubject;
import io.pqax.advice.Rule;
import io.pqax.internal.Input;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of the settings that the rules and the policy for SQL read.
 *
 * @param directLake null if the settings do not say which tables serve Direct Lake
 */
public record RuleSettings(
        String icebergCatalog,
        @Nullable List<TablePattern> directLake,
        Map<Threshold, Double> thresholds,
        List<TableEntry> tables,
        List<Acceptance> acceptances) {

    /** What the settings say of the tables that match a pattern. */
    public record TableEntry(
            TablePattern pattern, Set<Rule> silenced, Map<Threshold, Double> thresholds, Set<Vouch> vouched) {}

    /** Reads its keys of the settings, given the thresholds that the rules know. */
    public static RuleSettings parse(Input json, List<Threshold> known) {
        Input directLake = json.field("directLake");
        Input accept = json.field("accept");
        List<TableEntry> tables = new ArrayList<>();
        if (json.field("tables").isSet()) {
            json.field("tables").members().forEach((pattern, entry) -> tables.add(entry(pattern, entry, known)));
        }
        return new RuleSettings(
                Objects.requireNonNullElse(json.field("icebergCatalog").optionalText(), "spark_catalog"),
                directLake.isSet()
                        ? directLake.texts().stream().map(TablePattern::new).toList()
                        : null,
                thresholds(json.field("thresholds"), known),
                tables,
                accept.isSet()
                        ? accept.elements().stream().map(Acceptance::parse).toList()
                        : List.of());
    }

    /** Where several entries match, a later threshold wins. */
    public OwnSettings of(FindingSubject name) {
        Set<Rule> silenced = EnumSet.noneOf(Rule.class);
        Map<Threshold, Double> own = new HashMap<>(thresholds);
        Set<Vouch> vouched = EnumSet.noneOf(Vouch.class);
        for (TableEntry entry : tables) {
            if (entry.pattern.matches(name)) {
                silenced.addAll(entry.silenced);
                own.putAll(entry.thresholds);
                vouched.addAll(entry.vouched);
            }
        }
        return new OwnSettings(
                silenced,
                own,
                vouched,
                acceptances.stream()
                        .filter(each -> each.pattern().matches(name))
                        .toList(),
                directLake == null ? null : directLake.stream().anyMatch(pattern -> pattern.matches(name)));
    }

    /** The patterns that match none of the names, and so are probably mistyped. */
    public List<String> unusedPatterns(List<FindingSubject> names) {
        return Stream.of(
                        Objects.requireNonNullElse(directLake, List.<TablePattern>of()).stream(),
                        tables.stream().map(TableEntry::pattern),
                        acceptances.stream().map(Acceptance::pattern))
                .flatMap(patterns -> patterns)
                .distinct()
                .filter(pattern -> names.stream().noneMatch(pattern::matches))
                .map(TablePattern::text)
                .toList();
    }

    private static TableEntry entry(String pattern, Input entry, List<Threshold> known) {
        entry.object(List.of("silence", "thresholds", "vouch"));
        Input silence = entry.field("silence");
        Set<Rule> silenced;
        if (silence.value().isArray()) {
            silenced = choices(silence, Rule.values(), Rule::id);
        } else {
            silenced = silence.flag() ? EnumSet.allOf(Rule.class) : Set.of();
        }
        return new TableEntry(
                new TablePattern(pattern),
                silenced,
                thresholds(entry.field("thresholds"), known),
                choices(entry.field("vouch"), Vouch.values(), Vouch::id));
    }

    private static <T> Set<T> choices(Input list, T[] all, Function<T, String> id) {
        return list.isSet()
                ? list.elements().stream()
                        .map(each -> each.oneOf(List.of(all), id))
                        .collect(Collectors.toSet())
                : Set.of();
    }

    private static Map<Threshold, Double> thresholds(Input json, List<Threshold> known) {
        if (!json.isSet()) {
            return Map.of();
        }
        json.object(known.stream().map(Threshold::key).toList());
        return known.stream()
                .filter(threshold -> json.field(threshold.key()).isSet())
                .collect(Collectors.toMap(
                        threshold -> threshold, threshold -> threshold.parse(json.field(threshold.key()))));
    }
}
