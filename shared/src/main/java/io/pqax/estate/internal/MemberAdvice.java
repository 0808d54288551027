package io.pqax.estate.internal;

import io.pqax.advice.Advice;
import io.pqax.advice.Finding;
import io.pqax.advice.FindingRemedy;
import io.pqax.advice.FindingStatus;
import io.pqax.advice.ModelLoad;
import io.pqax.advice.Saving;
import io.pqax.measure.Prices;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the estate keeps of a source's advice. The verdicts and the memory of each table would fill the heap. */
public record MemberAdvice(
        List<Finding> findings,
        List<Finding> resolved,
        List<ModelLoad> models,
        Map<String, Saving> savedByTeam,
        @Nullable Prices prices) {
    static final MemberAdvice NONE = new MemberAdvice(List.of(), List.of(), List.of(), Map.of(), null);

    static MemberAdvice of(Advice advice) {
        return new MemberAdvice(
                advice.findings(), advice.resolved(), advice.models(), advice.savedByTeam(), advice.prices());
    }

    /** For a source that failed tonight: nothing is new, and nothing proves that the SQL is still safe. */
    MemberAdvice notChecked() {
        List<Finding> open = findings.stream().map(MemberAdvice::notChecked).toList();
        return new MemberAdvice(open, resolved, models, savedByTeam, prices);
    }

    MemberAdvice ofTeam(String team) {
        Saving saved = savedByTeam.get(team);
        return new MemberAdvice(
                ofTeam(team, findings),
                ofTeam(team, resolved),
                models.stream().filter(model -> model.team().equals(team)).toList(),
                saved == null ? Map.of() : Map.of(team, saved),
                prices);
    }

    MemberAdvice only(Predicate<Finding> isKept) {
        List<Finding> open = findings.stream().filter(isKept).toList();
        return new MemberAdvice(open, resolved.stream().filter(isKept).toList(), models, savedByTeam, prices);
    }

    boolean isEmpty() {
        return findings.isEmpty() && resolved.isEmpty() && savedByTeam.isEmpty();
    }

    private static List<Finding> ofTeam(String team, List<Finding> some) {
        return some.stream()
                .filter(finding -> finding.team().equals(team))
                .map(Finding::forOwnTeam)
                .toList();
    }

    private static Finding notChecked(Finding finding) {
        FindingStatus was = finding.status();
        FindingStatus status = was.state() == FindingStatus.State.NEW
                ? new FindingStatus(FindingStatus.State.OPEN, was.since(), was.checkedAt(), null, null, null, null)
                : was;
        FindingRemedy remedy = finding.sql().isEmpty()
                ? finding.remedy()
                : finding.remedy().withoutSql("The last collection of its source failed, so it was not checked again.");
        return finding.with(finding.subject(), remedy, status);
    }
}
