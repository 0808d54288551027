package io.pqax.estate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.PqaxException;
import io.pqax.advice.Finding;
import io.pqax.advice.Saving;
import io.pqax.estate.internal.EstateMember;
import io.pqax.estate.internal.Holding;
import io.pqax.estate.internal.Overlaps;
import io.pqax.estate.internal.ShortcutLinker;
import io.pqax.measure.JsonObject;
import io.pqax.measure.Prices;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One view over the newest summary of each source. What two sources both cover counts once. */
public final class Estate {
    private final List<EstateMember> members;
    private final @Nullable String team;
    private final @Nullable String notice;

    private Estate(List<EstateMember> members, @Nullable String team, @Nullable String notice) {
        this.members = members;
        this.team = team;
        this.notice = notice;
    }

    /** Keeps only a part of each summary, so a large estate is best given an iterable that reads them as it goes. */
    public static Estate of(Iterable<EstateSource> sources) {
        List<EstateMember> members = new ArrayList<>();
        sources.forEach(source -> members.add(EstateMember.of(source)));
        List<EstateMember> byName = Overlaps.countOnce(members).stream()
                .sorted(Comparator.comparing(
                                (EstateMember member) -> member.origin().workspace())
                        .thenComparing(EstateMember::target))
                .toList();
        Estate estate = new Estate(ShortcutLinker.link(byName), null, null);
        estate.requireOneCurrency();
        return estate;
    }

    /** The same estate with a line that its pages show at the top, such as that its data is made up. */
    public Estate withNotice(String line) {
        return new Estate(members, team, line);
    }

    /** One team's part. It holds no name or figure of any other team. */
    public Estate ofTeam(String name) {
        List<EstateMember> own = members.stream()
                .map(member -> member.ofTeam(name))
                .filter(member -> !member.isEmpty())
                .toList();
        return new Estate(own, name, notice);
    }

    /** The teams that own anything or have any finding, by name. Their totals add up to the estate's. */
    public List<String> teams() {
        return members.stream().flatMap(EstateMember::teams).distinct().sorted().toList();
    }

    public Totals totals() {
        return Totals.of(holdings().toList(), members.stream().anyMatch(EstateMember::isIncomplete));
    }

    /** Those that are new, open or accepted, the most pressing first. */
    public List<Finding> findings() {
        return members.stream()
                .flatMap(member -> member.advice().findings().stream())
                .sorted(Finding.RANKING)
                .toList();
    }

    /** Those that were resolved lately, the most recent first. */
    public List<Finding> resolved() {
        return members.stream()
                .flatMap(member -> member.advice().resolved().stream())
                .sorted(Finding.LAST_RESOLVED_FIRST)
                .toList();
    }

    /** What resolved findings were measured to free, since the first night. */
    public Saving saved() {
        return members.stream()
                .flatMap(member -> member.advice().savedByTeam().values().stream())
                .reduce(Saving.NONE, Saving::plus);
    }

    /** The prices of the source that was collected last. */
    public Prices prices() {
        return members.stream()
                .sorted(Comparator.comparing(
                        EstateMember::collectedAt, Comparator.nullsLast(Comparator.reverseOrder())))
                .map(member -> member.advice().prices())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Prices.DEFAULT);
    }

    /** The totals by team, workspace, capacity and domain, their history and the largest changes. */
    public ObjectNode json() {
        return new EstateJson(this).json();
    }

    public JsonObject findingsJson() {
        return new JsonObject()
                .put("currency", prices().currency())
                .put("findings", findings().stream().map(Finding::json))
                .put("resolved", resolved().stream().map(Finding::json));
    }

    /** The team whose part this is; null for the whole. */
    public @Nullable String team() {
        return team;
    }

    public @Nullable String notice() {
        return notice;
    }

    /** For the pages. Its type is not API. */
    public List<EstateMember> members() {
        return members;
    }

    private Stream<Holding> holdings() {
        return members.stream().flatMap(member -> member.holdings().stream());
    }

    /** A source that failed tonight may still have the currency of earlier settings, and does not stop the rest. */
    private void requireOneCurrency() {
        List<String> currencies = members.stream()
                .filter(member -> member.failure() == null)
                .map(member -> member.advice().prices())
                .filter(Objects::nonNull)
                .map(Prices::currency)
                .distinct()
                .sorted()
                .toList();
        if (currencies.size() > 1) {
            throw new PqaxException("The sources' costs cannot be added up, because they are in "
                    + String.join(" and ", currencies) + ". Give every source the same currency in \"prices\".");
        }
    }
}
