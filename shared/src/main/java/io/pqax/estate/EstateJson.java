package io.pqax.estate;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.advice.Finding;
import io.pqax.advice.FindingStatus;
import io.pqax.estate.internal.EstateCalendar;
import io.pqax.estate.internal.EstateMember;
import io.pqax.estate.internal.Holding;
import io.pqax.estate.internal.Known;
import io.pqax.estate.internal.PastNight;
import io.pqax.format.internal.Timestamps;
import io.pqax.internal.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The estate as the API gives it. What is unknown is left out. */
final class EstateJson {
    private static final int LARGEST_CHANGES = 20;

    private record MemberHolding(EstateMember member, Holding holding) {
        @Nullable
        Long change() {
            return holding.movement().change();
        }

        boolean isGone() {
            return holding.movement().kind() == Holding.Movement.Kind.GONE;
        }
    }

    private final Estate estate;
    /** Tonight's holdings, and those that have gone since the night before. */
    private final List<MemberHolding> all = new ArrayList<>();

    EstateJson(Estate estate) {
        this.estate = estate;
        for (EstateMember member : estate.members()) {
            Stream.concat(member.holdings().stream(), member.inventory().gone().stream())
                    .forEach(holding -> all.add(new MemberHolding(member, holding)));
        }
    }

    ObjectNode json() {
        List<EstateCalendar.EstateNight> nights = EstateCalendar.of(estate.members());
        ObjectNode json = Json.object()
                .put(
                        "collectedAt",
                        nights.isEmpty()
                                ? null
                                : time(nights.get(nights.size() - 1).at()))
                .put("notice", estate.notice())
                .put("team", estate.team())
                .put("currency", estate.prices().currency())
                .put("prices", estate.prices().describe())
                .put("storedChange", Known.sum(all, MemberHolding::change));
        json.set("totals", Json.tree(estate.totals()));
        json.set("findings", findingCounts());
        json.putObject("saved")
                .put("size", estate.saved().size())
                .put("monthlySaving", estate.saved().monthly());
        json.set("teams", groups("team", placed -> placed.holding.team(), neverCollectedOwners()));
        json.set(
                "capacities",
                groups("capacity", placed -> placed.member.origin().capacity(), Set.of()));
        json.set("domains", groups("domain", placed -> placed.member.origin().domain(), Set.of()));
        json.putArray("workspaces")
                .addAll(estate.members().stream().map(EstateJson::workspace).toList());
        json.putArray("nights").addAll(nights.stream().map(EstateJson::night).toList());
        json.putArray("largestChanges").addAll(largestChanges());
        return json.removeNulls();
    }

    private ObjectNode findingCounts() {
        List<Finding> findings = Stream.concat(estate.findings().stream(), estate.resolved().stream())
                .toList();
        ObjectNode counts = Json.object();
        for (FindingStatus.State state : FindingStatus.State.values()) {
            counts.put(
                    state.label(),
                    findings.stream()
                            .filter(finding -> finding.status().state() == state)
                            .count());
        }
        return counts;
    }

    private Set<String> neverCollectedOwners() {
        return estate.members().stream()
                .map(EstateMember::owner)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    /**
     * Those whose name is not known form a group without one, so that the groups add up to the whole.
     *
     * @param incomplete the groups to which more belongs, of which nothing is known
     */
    private ArrayNode groups(String field, Function<MemberHolding, @Nullable String> nameOf, Set<String> incomplete) {
        Map<@Nullable String, List<MemberHolding>> groups =
                new TreeMap<>(Comparator.nullsLast(Comparator.naturalOrder()));
        incomplete.forEach(name -> groups.put(name, new ArrayList<>()));
        all.forEach(placed -> groups.computeIfAbsent(nameOf.apply(placed), name -> new ArrayList<>())
                .add(placed));
        ArrayNode list = Json.MAPPER.createArrayNode();
        groups.forEach((name, some) -> {
            List<Holding> present = some.stream()
                    .filter(placed -> !placed.isGone())
                    .map(MemberHolding::holding)
                    .toList();
            ObjectNode group =
                    list.addObject().put(field, name).put("storedChange", Known.sum(some, MemberHolding::change));
            boolean isIncomplete = (name != null && incomplete.contains(name))
                    || some.stream().anyMatch(placed -> placed.member.isIncomplete());
            group.removeNulls().set("totals", Json.tree(Totals.of(present, isIncomplete)));
        });
        return list;
    }

    private static ObjectNode workspace(EstateMember member) {
        List<Holding> moved = Stream.concat(member.holdings().stream(), member.inventory().gone().stream())
                .toList();
        return Json.object()
                .put("workspace", member.origin().workspace())
                .put("target", member.target())
                .put("collectedAt", time(member.collectedAt()))
                .put("failure", member.failure())
                .put("capacity", member.origin().capacity())
                .put("domain", member.origin().domain())
                .put(
                        "storedChange",
                        Known.sum(moved, holding -> holding.movement().change()))
                .removeNulls()
                .set("totals", Json.tree(Totals.of(member.holdings(), member.isIncomplete())));
    }

    private static ObjectNode night(EstateCalendar.EstateNight night) {
        List<PastNight.Point> points = night.members().stream()
                .filter(Objects::nonNull)
                .flatMap(member -> member.points().stream())
                .toList();
        return Json.object()
                .put("collectedAt", time(night.at()))
                .put("storedSize", Known.sum(points, PastNight.Point::storedSize))
                .put("reclaimableSize", Known.sum(points, PastNight.Point::reclaimableSize))
                .put(
                        "monthlyCost",
                        points.stream()
                                .mapToDouble(PastNight.Point::monthlyCost)
                                .sum())
                .put(
                        "findings",
                        points.stream().mapToInt(PastNight.Point::findings).sum())
                .put(
                        "isPartial",
                        night.members().contains(null) || points.stream().anyMatch(PastNight.Point::isPartial))
                .removeNulls();
    }

    private List<ObjectNode> largestChanges() {
        Function<MemberHolding, Long> distance = placed -> Math.abs(Objects.requireNonNullElse(placed.change(), 0L));
        return all.stream()
                .filter(placed -> distance.apply(placed) > 0)
                .sorted(Comparator.comparing(distance).reversed())
                .limit(LARGEST_CHANGES)
                .map(placed -> Json.object()
                        .put("workspace", placed.member.origin().workspace())
                        .put("item", placed.holding.item())
                        .put(placed.holding.isFolder() ? "folder" : "table", placed.holding.name())
                        .put("team", placed.holding.team())
                        .put("storedChange", placed.change()))
                .toList();
    }

    private static @Nullable String time(@Nullable Long millis) {
        return millis == null ? null : Timestamps.format(millis);
    }
}
