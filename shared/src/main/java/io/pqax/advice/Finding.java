package io.pqax.advice;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.pqax.format.internal.Timestamps;
import io.pqax.measure.JsonObject;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing to do about one table, folder or model.
 *
 * @param id unique among all sources, and the same from night to night, also after a rename
 * @param formerId the id that the first release gave this finding, to join it with what was stored then
 * @param covers other rules that fired for the same cause, and have no finding of their own
 * @param evidence the facts that made the rule fire, in words
 * @param gain null where metadata cannot predict it
 * @param monthlySaving an estimate of what the gain saves; null if it frees no storage
 * @param oneTimeCost the most that soft delete and early deletion charge before the saving starts
 * @param namesOfOtherTeams the tables and models of other teams that its text names
 */
public record Finding(
        String id,
        @Nullable String formerId,
        Rule rule,
        List<Rule> covers,
        Severity severity,
        FindingSubject subject,
        String evidence,
        @Nullable Gain gain,
        @Nullable Double monthlySaving,
        @Nullable Double oneTimeCost,
        FindingRemedy remedy,
        FindingStatus status,
        List<String> namesOfOtherTeams) {

    /** The most pressing first. */
    public static final Comparator<Finding> RANKING = Comparator.comparing(
                    (Finding finding) -> finding.status.state() != FindingStatus.State.ACCEPTED)
            .thenComparing(finding -> finding.severity == Severity.CRITICAL
                    || finding.rule.isGuardrail()
                    || finding.covers.stream().anyMatch(Rule::isGuardrail))
            .thenComparing(Finding::severity)
            .thenComparingDouble(Finding::gainPerByteRewritten)
            .reversed()
            .thenComparing(Finding::table)
            .thenComparing(Finding::rule)
            .thenComparing(finding -> finding.subject.fullName());

    public static final Comparator<Finding> LAST_RESOLVED_FIRST = Comparator.comparing(
                    (Finding finding) -> Objects.requireNonNullElse(finding.status.checkedAt(), 0L))
            .reversed()
            .thenComparing(RANKING);

    /** Any job costs something, and without this a tiny table's tiny gain would outrank a large one's. */
    private static final double COST_OF_A_JOB = 1L << 30;

    /** The label of its table, or else the path of its folder or the name of its model. */
    public String table() {
        return subject.label();
    }

    public @Nullable Long tableId() {
        return subject.tableId();
    }

    public @Nullable String source() {
        return subject.source();
    }

    public String team() {
        return subject.team();
    }

    public String action() {
        return remedy.action();
    }

    public @Nullable Long cost() {
        return remedy.cost();
    }

    /** What to check first, led by the reason why there is no SQL. */
    public List<String> cautions() {
        return Stream.concat(
                        Stream.ofNullable(remedy.whyNoSql()).map(why -> "No SQL is given. " + why),
                        remedy.cautions().stream())
                .toList();
    }

    /** The Spark SQL to run, in order and without semicolons. It starts with the guard. */
    public List<String> sql() {
        return Stream.concat(remedy.guard().stream(), remedy.statements().stream())
                .toList();
    }

    /** The same statements, each ended by a semicolon, on lines of their own. */
    public String script() {
        return sql().stream().map(statement -> statement + ";").collect(Collectors.joining("\n"));
    }

    /** Whether it is worth telling somebody tonight. */
    @JsonIgnore
    public boolean isNewAndSerious() {
        return status.state() == FindingStatus.State.NEW && severity.isAtLeast(Severity.HIGH);
    }

    /** The finding as its own team may see it, without the names of other teams' tables and models. */
    public Finding forOwnTeam() {
        String whyNoSql = remedy.whyNoSql();
        FindingRemedy shown = new FindingRemedy(
                hideOthers(remedy.action()),
                remedy.guard(),
                remedy.statements(),
                whyNoSql == null ? null : hideOthers(whyNoSql),
                remedy.staleAt(),
                remedy.cautions().stream().map(this::hideOthers).toList(),
                remedy.cost());
        return new Finding(
                id,
                formerId,
                rule,
                covers,
                severity,
                subject,
                hideOthers(evidence),
                gain,
                monthlySaving,
                oneTimeCost,
                shown,
                status,
                List.of());
    }

    /** The same finding at a later point of its life. */
    public Finding with(FindingSubject newSubject, FindingRemedy newRemedy, FindingStatus newStatus) {
        return new Finding(
                id,
                formerId,
                rule,
                covers,
                severity,
                newSubject,
                evidence,
                gain,
                monthlySaving,
                oneTimeCost,
                newRemedy,
                newStatus,
                namesOfOtherTeams);
    }

    public Finding withNamesOfOtherTeams(List<String> names) {
        return new Finding(
                id,
                formerId,
                rule,
                covers,
                severity,
                subject,
                evidence,
                gain,
                monthlySaving,
                oneTimeCost,
                remedy,
                status,
                names);
    }

    public JsonObject json() {
        Gain measured = status.measuredGain();
        return new JsonObject()
                .put("rule", rule.id())
                .put("table", table())
                .put("severity", severity.label())
                .put("id", id)
                .put("formerId", formerId)
                .put("kind", subject.kind().label())
                .put("source", source())
                .put("workspace", subject.workspace())
                .put("team", team())
                .put("location", subject.location())
                .put("tableUuid", subject.tableUuid())
                .put("state", status.state().label())
                .put("since", time(status.since()))
                .put("checkedAt", time(status.checkedAt()))
                .put("acceptedUntil", status.acceptedUntil())
                .put("acceptedReason", status.reason())
                .put("resolvedAt", time(status.resolvedAt()))
                .put("title", rule.title())
                .put("covers", covers.stream().map(Rule::id).toList())
                .put("evidence", evidence)
                .put("action", action())
                .put("gain", gain == null ? null : gain.json())
                .put("measuredGain", measured == null ? null : measured.json())
                .put("monthlySaving", monthlySaving)
                .put("measuredSaving", status.measuredSaving())
                .put("oneTimeCost", oneTimeCost)
                .put("cost", cost())
                .put("sql", sql())
                .put("whyNoSql", remedy.whyNoSql())
                .put("staleAt", time(remedy.staleAt()))
                .put("cautions", cautions());
    }

    private String hideOthers(String text) {
        String shown = text;
        for (String name : namesOfOtherTeams) {
            shown = shown.replace('"' + name + '"', "[of another team]");
        }
        return shown;
    }

    private double gainPerByteRewritten() {
        return gain == null ? 0 : gain.worth() / (Objects.requireNonNullElse(cost(), 0L) + COST_OF_A_JOB);
    }

    private static @Nullable String time(@Nullable Long millis) {
        return millis == null ? null : Timestamps.format(millis);
    }
}
