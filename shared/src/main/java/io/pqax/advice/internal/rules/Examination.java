package io.pqax.advice.internal.rules;

import io.pqax.advice.Rule;
import io.pqax.advice.internal.subject.AdvisedFolder;
import io.pqax.advice.internal.subject.AdvisedModel;
import io.pqax.advice.internal.subject.AdvisedTable;
import io.pqax.advice.internal.subject.Subject;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What all the rules make of one table, folder or model.
 *
 * @param findings the proposals that remain when each cause has only one
 */
public record Examination(Map<Rule, Outcome> outcomes, Map<Rule, Proposal> findings) {
    /** Of the rules that share a cause, the first here has the finding. It names the cause or says what is at stake. */
    private static final List<Rule> LEADING = List.of(
            Rule.OVER_PARTITIONING,
            Rule.GUARDRAIL_FILES,
            Rule.GUARDRAIL_ROW_GROUPS,
            Rule.SMALL_FILES,
            Rule.MISSING_CHECKPOINT,
            Rule.COPIED_TABLE,
            Rule.LEFTOVER_FOLDER);

    public static Examination of(Subject subject) {
        Map<Rule, Outcome> outcomes = new EnumMap<>(Rule.class);
        Checks.all().forEach((rule, check) -> {
            Outcome outcome = run(check, subject);
            boolean isSilenced = outcome != Outcome.NOT_CONCERNED
                    && subject.settings().silenced().contains(rule);
            outcomes.put(rule, isSilenced ? Outcome.SILENCED : outcome);
        });
        return new Examination(outcomes, oneForEachCause(outcomes));
    }

    /** The rules that concern it, but were silenced or lacked facts. */
    public List<Rule> unchecked() {
        return outcomes.keySet().stream()
                .filter(rule -> outcomes.get(rule) == Outcome.UNKNOWN || outcomes.get(rule) == Outcome.SILENCED)
                .toList();
    }

    private static Outcome run(Check check, Subject subject) {
        if (subject instanceof AdvisedFolder folder) {
            return check.check(folder);
        }
        if (subject instanceof AdvisedModel model) {
            return check.check(model);
        }
        AdvisedTable table = (AdvisedTable) subject;
        if (!check.concerns(table)) {
            return Outcome.NOT_CONCERNED;
        }
        return table.areFilesKnown() || check.needsOnlyStoredSize() ? check.check(table) : Outcome.UNKNOWN;
    }

    private static Map<Rule, Proposal> oneForEachCause(Map<Rule, Outcome> outcomes) {
        Map<Rule, Proposal> findings = new EnumMap<>(Rule.class);
        Map<Cause, Proposal> leaders = new EnumMap<>(Cause.class);
        for (Rule rule : Stream.concat(LEADING.stream(), outcomes.keySet().stream())
                .distinct()
                .toList()) {
            if (outcomes.get(rule) instanceof Proposal proposal) {
                Cause cause = proposal.cause();
                // Too many partitions are why the files are small. But a compaction that saves a guardrail cannot wait.
                if (cause == Cause.SMALL_FILES
                        && !rule.isGuardrail()
                        && !leaders.containsKey(cause)
                        && outcomes.get(Rule.OVER_PARTITIONING) instanceof Proposal) {
                    cause = Cause.PARTITIONS;
                }
                Proposal leader = cause == null ? null : leaders.putIfAbsent(cause, proposal);
                if (leader == null) {
                    findings.put(rule, proposal);
                } else {
                    leader.cover(rule, proposal);
                }
            }
        }
        return findings;
    }
}
