package io.pqax.report.internal;

import io.pqax.advice.Saving;
import io.pqax.estate.Estate;
import io.pqax.estate.internal.EstateMember;
import io.pqax.estate.internal.PastNight;
import io.pqax.estate.internal.Succession;
import io.pqax.measure.StorageClass;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JSON that a page's script draws, and that {@code model.js} links up. A report is an estate of one source, with
 * the details of its footprint.
 */
public record PageData(
        Estate estate,
        Map<String, String> teamLinks,
        @Nullable PageFootprint footprint) {
    /** Names that users choose are never keys, because some keys have a meaning of their own in JavaScript. */
    private record About(
            @Nullable String team,
            @Nullable String notice,
            String currency,
            String prices,
            int costScale,
            List<String> classes,
            List<List<String>> rules,
            List<List<String>> teamLinks) {}

    private record TeamSaving(String team, long size, double monthly) {}

    Map<String, Object> json() {
        List<EstateMember> members = estate.members();
        PageShares shares = new PageShares(members);
        PageHoldings holdings = new PageHoldings(members, shares, footprint == null);
        PageFindings findings = new PageFindings(members, shares, holdings, footprint == null);
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("about", about());
        json.put("nights", shares.nights());
        json.put("workspaces", workspaces());
        json.put("shares", shares.rows());
        json.put("holdings", holdings.rows());
        json.put("gone", holdings.goneRows());
        json.put("findings", findings.rows());
        json.put("resolved", findings.resolvedRows());
        json.put("models", PageModel.of(members, holdings));
        if (footprint != null) {
            json.put("footprint", footprint.json(holdings));
        }
        return json;
    }

    private About about() {
        return new About(
                estate.team(),
                estate.notice(),
                estate.prices().currency(),
                estate.prices().describe(),
                PageShares.COST_SCALE,
                Arrays.stream(StorageClass.values()).map(StorageClass::key).toList(),
                PageFindings.RULES.stream()
                        .map(rule -> List.of(rule.id(), rule.title()))
                        .toList(),
                teamLinks.entrySet().stream()
                        .map(link -> List.of(link.getKey(), link.getValue()))
                        .toList());
    }

    private Object workspaces() {
        return new PageRows<EstateMember>()
                .field("key", EstateMember::target)
                .field("name", member -> member.origin().workspace())
                .field("at", EstateMember::collectedAt)
                .field("wasCollected", member -> !member.nights().isEmpty())
                .field("hasChange", EstateMember::hasChange)
                .field("before", EstateMember::comparedWith)
                .field("nights", PageData::nightsOfHoldings)
                .field("hasLedger", member -> member.inventory().hasLedger())
                .field("saved", PageData::savings)
                .field("notes", this::notes)
                .field("link", EstateMember::reportLink)
                .field("capacity", member -> member.origin().capacity())
                .field("domain", member -> member.origin().domain())
                .field("failure", EstateMember::failure)
                .of(estate.members());
    }

    private static List<@Nullable Long> nightsOfHoldings(EstateMember member) {
        return PageRows.differences(member.nights().stream()
                .skip(Math.max(0, member.nights().size() - Succession.NIGHTS_OF_A_HOLDING))
                .<@Nullable Long>map(PastNight::at)
                .toList());
    }

    private static List<TeamSaving> savings(EstateMember member) {
        Map<String, Saving> saved = member.advice().savedByTeam();
        return saved.entrySet().stream()
                .map(team -> new TeamSaving(
                        team.getKey(), team.getValue().size(), team.getValue().monthly()))
                .toList();
    }

    /** Advice's warnings are left to each source's report, where a pattern that is meant for another is no news. */
    private List<String> notes(EstateMember member) {
        Stream<String> warnings = footprint == null ? Stream.empty() : footprint.warnings();
        return Stream.concat(member.origin().notes().stream(), warnings).toList();
    }
}
