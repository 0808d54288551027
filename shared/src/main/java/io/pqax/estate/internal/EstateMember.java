package io.pqax.estate.internal;

import io.pqax.advice.Advice;
import io.pqax.advice.Finding;
import io.pqax.estate.Change;
import io.pqax.estate.EstateSource;
import io.pqax.estate.NightSummary;
import io.pqax.estate.internal.Holding.HoldingLinks;
import io.pqax.estate.internal.Holding.Mention;
import io.pqax.estate.internal.Holding.Movement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the estate keeps of one source.
 *
 * @param owner the team of a source that was never collected; else null, since each holding has its own
 * @param nights the oldest first; empty if the source was never collected
 * @param hasChange it was collected tonight, and also before
 */
public record EstateMember(
        String target,
        Origin origin,
        @Nullable String owner,
        @Nullable String failure,
        @Nullable String reportLink,
        NightInventory inventory,
        MemberAdvice advice,
        List<PastNight> nights,
        boolean hasChange) {

    public static EstateMember of(EstateSource source) {
        NightSummary summary = source.summary();
        String failure = source.failure();
        if (summary == null) {
            return new EstateMember(
                    source.target(),
                    Origin.named(source.name()),
                    source.team(),
                    failure == null ? "It has not been collected yet." : failure,
                    null,
                    new NightInventory(List.of(), List.of(), List.of(), true),
                    MemberAdvice.NONE,
                    List.of(),
                    false);
        }
        Advice advice = summary.advice();
        Change change = summary.change();
        NightInventory inventory = summary.inventory();
        return new EstateMember(
                source.target(),
                summary.origin(),
                null,
                failure,
                source.reportLink(),
                failure == null ? inventory : withoutChanges(inventory),
                failure == null
                        ? MemberAdvice.of(advice)
                        : MemberAdvice.of(advice).notChecked(),
                summary.nights(),
                failure == null && change != null);
    }

    /** Whether bytes are missing that no holding stands for. */
    public boolean isIncomplete() {
        return nights.isEmpty() || !inventory.hasLedger();
    }

    public List<Holding> holdings() {
        return inventory.holdings();
    }

    public @Nullable Long collectedAt() {
        return nights.isEmpty() ? null : nights.get(nights.size() - 1).at();
    }

    /** When the footprint that tonight's is compared with was collected. */
    public @Nullable Long comparedWith() {
        return hasChange ? nights.get(nights.size() - 2).at() : null;
    }

    /**
     * Only what is one team's. The source's report, its notes and the cause of a failure are left out too, because they
     * can name anything in it.
     */
    public EstateMember ofTeam(String team) {
        Predicate<Holding> isOwn = holding -> holding.team().equals(team);
        List<Holding> own = holdings().stream()
                .filter(isOwn)
                .map(holding -> holding.with(linksSeenBy(team, holding.links())))
                .toList();
        return new EstateMember(
                target,
                origin.withoutNotes(),
                team.equals(owner) ? owner : null,
                failure == null ? null : "The last collection failed.",
                null,
                new NightInventory(
                        own, inventory.gone().stream().filter(isOwn).toList(), List.of(), inventory.hasLedger()),
                advice.ofTeam(team),
                nights.stream()
                        .map(night -> night.only(point -> point.team().equals(team)))
                        .toList(),
                hasChange);
    }

    /** With repeats. A team whose last table has gone still has what that resolved and saved. */
    public Stream<String> teams() {
        return Stream.of(
                        Stream.ofNullable(owner),
                        holdings().stream().map(Holding::team),
                        advice.findings().stream().map(Finding::team),
                        advice.resolved().stream().map(Finding::team),
                        advice.savedByTeam().keySet().stream())
                .flatMap(teams -> teams);
    }

    public boolean isEmpty() {
        return owner == null
                && holdings().isEmpty()
                && advice.isEmpty()
                && nights.stream().allMatch(night -> night.points().isEmpty());
    }

    EstateMember with(List<Holding> holdings) {
        NightInventory changed =
                new NightInventory(holdings, inventory.gone(), inventory.unlisted(), inventory.hasLedger());
        return new EstateMember(target, origin, owner, failure, reportLink, changed, advice, nights, hasChange);
    }

    /** The changes of an earlier night are not tonight's. */
    private static NightInventory withoutChanges(NightInventory inventory) {
        List<Holding> holdings = inventory.holdings().stream()
                .map(holding -> holding.with(new Movement(
                        Movement.Kind.FIRST, null, holding.movement().history())))
                .toList();
        return new NightInventory(holdings, List.of(), inventory.unlisted(), inventory.hasLedger());
    }

    private static HoldingLinks linksSeenBy(String team, HoldingLinks links) {
        List<Mention> dependents = new ArrayList<>(links.dependents());
        if (dependents.removeIf(dependent -> !dependent.team().equals(team))) {
            dependents.add(new Mention("Shortcuts or models of other teams", team));
        }
        Mention countedAt = links.countedAt();
        boolean isOfOtherTeam = countedAt != null && !countedAt.team().equals(team);
        return new HoldingLinks(
                null, null, isOfOtherTeam ? new Mention("a table of another team", team) : countedAt, dependents);
    }
}
