package io.pqax.report.internal;

import io.pqax.advice.Finding;
import io.pqax.advice.Gain;
import io.pqax.advice.Rule;
import io.pqax.estate.internal.EstateMember;
import io.pqax.estate.internal.MemberAdvice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The findings of a page, open and resolved. */
final class PageFindings {
    /** An estate's page has the texts and the SQL of only this many of the most pressing. */
    private static final int MOST_WITH_STEPS = 1_000;

    /** A finding names its rule by its place in this list. */
    static final List<Rule> RULES = List.of(Rule.values());

    private record MemberFinding(int member, Finding finding) {}

    private final PageShares shares;
    private final PageHoldings holdings;
    private final List<MemberFinding> open;
    private final List<MemberFinding> resolved;
    private final Set<Finding> withSteps = Collections.newSetFromMap(new IdentityHashMap<>());

    PageFindings(List<EstateMember> members, PageShares shares, PageHoldings holdings, boolean hasLimits) {
        this.shares = shares;
        this.holdings = holdings;
        open = sorted(members, MemberAdvice::findings, Finding.RANKING);
        resolved = sorted(members, MemberAdvice::resolved, Finding.LAST_RESOLVED_FIRST);
        open.stream().limit(hasLimits ? MOST_WITH_STEPS : open.size()).forEach(found -> withSteps.add(found.finding));
    }

    Object rows() {
        return common().field("holding", this::holdingOf)
                .field("severity", found -> found.finding.severity().label())
                .field("state", found -> found.finding.status().state().label())
                .field("since", found -> found.finding.status().since())
                .field("saving", found -> PageRows.money(found.finding.monthlySaving()))
                .field("name", found -> holdingOf(found) == null ? found.finding.table() : null)
                .field("acceptedUntil", found -> found.finding.status().acceptedUntil())
                .field("reason", found -> found.finding.status().reason())
                .field("cost", step(Finding::cost))
                .field("oneTimeCost", step(finding -> PageRows.money(finding.oneTimeCost())))
                .field("evidence", step(Finding::evidence))
                .field("action", step(Finding::action))
                .field("sql", step(Finding::script))
                .field("whyNoSql", step(finding -> finding.remedy().whyNoSql()))
                .field("cautions", step(finding -> finding.remedy().cautions()))
                .field(
                        "covers",
                        step(finding -> finding.covers().stream().map(Rule::id).toList()))
                .of(open);
    }

    Object resolvedRows() {
        return common().field("name", found -> found.finding.table())
                .field("at", found -> found.finding.status().resolvedAt())
                .field("measured", found -> of(found.finding.status().measuredGain(), Gain::amount))
                .field(
                        "measuredUnit",
                        found -> of(
                                found.finding.status().measuredGain(),
                                gain -> gain.unit().label()))
                .field("saving", found -> PageRows.money(found.finding.status().measuredSaving()))
                .of(resolved);
    }

    private PageRows<MemberFinding> common() {
        return new PageRows<MemberFinding>()
                .field("share", found -> shares.indexOf(found.member, found.finding))
                .field("rule", found -> RULES.indexOf(found.finding.rule()))
                .field("gain", found -> of(found.finding.gain(), Gain::amount))
                .field(
                        "unit",
                        found -> of(found.finding.gain(), gain -> gain.unit().label()))
                .field("isEstimate", found -> of(found.finding.gain(), gain -> gain.isEstimate() ? 1 : 0));
    }

    private @Nullable Integer holdingOf(MemberFinding found) {
        return holdings.indexOf(found.member, found.finding.subject());
    }

    private Function<MemberFinding, @Nullable Object> step(Function<Finding, @Nullable Object> value) {
        return found -> withSteps.contains(found.finding) ? value.apply(found.finding) : null;
    }

    private static @Nullable Object of(@Nullable Gain gain, Function<Gain, Object> value) {
        return gain == null ? null : value.apply(gain);
    }

    private static List<MemberFinding> sorted(
            List<EstateMember> members, Function<MemberAdvice, List<Finding>> some, Comparator<Finding> order) {
        List<MemberFinding> all = new ArrayList<>();
        for (int member = 0; member < members.size(); member++) {
            for (Finding finding : some.apply(members.get(member).advice())) {
                all.add(new MemberFinding(member, finding));
            }
        }
        all.sort(Comparator.comparing(MemberFinding::finding, order));
        return all;
    }
}
