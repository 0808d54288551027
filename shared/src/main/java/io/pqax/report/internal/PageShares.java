package io.pqax.report.internal;

import io.pqax.advice.Finding;
import io.pqax.advice.FindingStatus;
import io.pqax.estate.internal.EstateCalendar;
import io.pqax.estate.internal.EstateCalendar.EstateNight;
import io.pqax.estate.internal.EstateMember;
import io.pqax.estate.internal.Holding;
import io.pqax.estate.internal.Holding.Movement;
import io.pqax.estate.internal.Known;
import io.pqax.estate.internal.PastNight;
import io.pqax.measure.StorageClass;
import io.pqax.measure.UsageTotal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What each team has in each item, tonight and over time. The page adds these up for whatever is in view. */
final class PageShares {
    /** Costs in a trend are whole numbers of this part of the currency. */
    static final int COST_SCALE = 10_000;

    /** All trends together. Above it, only every second or third night is shown, and so on. */
    private static final int MOST_POINTS = 140_000;

    private static final int FEWEST_NIGHTS = 8;

    private record ShareKey(int member, String item, String team) {}

    private static final class TeamShare {
        private final int index;
        private final ShareKey key;
        private final List<Holding> holdings = new ArrayList<>();
        private UsageTotal usage = UsageTotal.NONE;
        private @Nullable Long change;
        private int findings;

        TeamShare(int index, ShareKey key) {
            this.index = index;
            this.key = key;
        }
    }

    private record Trends(
            List<@Nullable Long> stored,
            List<@Nullable Long> reclaimable,
            List<@Nullable Long> cost,
            List<@Nullable Long> findings,
            @Nullable List<Integer> partial) {}

    private final List<EstateMember> members;
    private final Map<ShareKey, TeamShare> shares = new LinkedHashMap<>();
    private final List<EstateNight> nights;

    /** The points of the member whose shares are being written, for each night. */
    private final List<Map<ShareKey, List<PastNight.Point>>> points = new ArrayList<>();

    private int memberOfPoints = -1;

    PageShares(List<EstateMember> members) {
        this.members = members;
        for (int member = 0; member < members.size(); member++) {
            add(member, members.get(member));
        }
        nights = thinned(EstateCalendar.of(members), Math.max(FEWEST_NIGHTS, MOST_POINTS / Math.max(1, shares.size())));
    }

    int indexOf(int member, Holding holding) {
        return share(member, holding.item(), holding.team()).index;
    }

    int indexOf(int member, Finding finding) {
        return share(member, finding).index;
    }

    List<@Nullable Long> nights() {
        return nights.stream().<@Nullable Long>map(EstateNight::at).toList();
    }

    Object rows() {
        return new PageRows<TeamShare>()
                .field("workspace", share -> share.key.member)
                .field("item", share -> share.key.item)
                .field("team", share -> share.key.team)
                .field("classes", share -> share.holdings.isEmpty() ? null : classesOf(share.usage))
                .field("cost", share -> share.usage.monthlyCost())
                .field("reclaimable", share -> share.usage.reclaimableKnown() > 0 ? share.usage.reclaimable() : null)
                .field("reclaimableUnknown", share -> share.usage.reclaimableUnknown())
                .field("change", share -> share.change)
                .field("notCompared", PageShares::notCompared)
                .field(
                        "tables",
                        share -> share.holdings.stream()
                                .filter(Holding::isTableOfTonight)
                                .count())
                .field("files", PageShares::files)
                .field("findings", share -> share.findings)
                .field("trends", this::trendsOf)
                .field("isAtLeast", share -> PageRows.flag(share.usage.isAtLeast()))
                .field("softDeleted", share -> share.usage.softDeletedSize())
                .of(List.copyOf(shares.values()));
    }

    /** The sizes in the order of {@link StorageClass}, without the zeros at the end; null if nothing was listed. */
    static long @Nullable [] classesOf(UsageTotal usage) {
        long[] sizes =
                Arrays.stream(StorageClass.values()).mapToLong(usage::size).toArray();
        int length = sizes.length;
        while (length > 0 && sizes[length - 1] == 0) {
            length--;
        }
        return usage.isUnknown() ? null : Arrays.copyOf(sizes, length);
    }

    private void add(int index, EstateMember member) {
        for (Holding holding : member.holdings()) {
            TeamShare share = addChange(index, holding);
            share.holdings.add(holding);
            share.usage = share.usage.plus(holding.usage());
        }
        member.inventory().gone().forEach(holding -> addChange(index, holding));
        for (Finding finding : member.advice().findings()) {
            share(index, finding).findings += finding.status().state() == FindingStatus.State.ACCEPTED ? 0 : 1;
        }
        member.advice().resolved().forEach(finding -> share(index, finding));
        member.nights().forEach(night -> night.points().forEach(point -> share(index, point.item(), point.team())));
    }

    private TeamShare addChange(int member, Holding holding) {
        TeamShare share = share(member, holding.item(), holding.team());
        Long change = holding.movement().change();
        if (change != null) {
            share.change = Objects.requireNonNullElse(share.change, 0L) + change;
        }
        return share;
    }

    private TeamShare share(int member, Finding finding) {
        return share(member, Objects.requireNonNullElse(finding.source(), ""), finding.team());
    }

    private TeamShare share(int member, String item, String team) {
        return shares.computeIfAbsent(new ShareKey(member, item, team), key -> new TeamShare(shares.size(), key));
    }

    private static long notCompared(TeamShare share) {
        return share.holdings.stream()
                .filter(holding -> holding.movement().kind() == Movement.Kind.NOT_COMPARED)
                .filter(holding -> !holding.isRead() || holding.usage().storedSize() > 0)
                .count();
    }

    private static @Nullable Long files(TeamShare share) {
        return Known.sum(
                share.holdings,
                holding -> holding.table() == null ? null : holding.table().files());
    }

    private Trends trendsOf(TeamShare share) {
        indexPoints(share.key.member);
        boolean hasFailed = members.get(share.key.member).failure() != null;
        List<Integer> partial = IntStream.range(0, nights.size())
                .filter(night -> nights.get(night).members().get(share.key.member) == null
                        || (hasFailed && night == nights.size() - 1)
                        || pointsOf(share, night).stream().anyMatch(PastNight.Point::isPartial))
                .boxed()
                .toList();
        return new Trends(
                series(share, PastNight.Point::storedSize),
                series(share, PastNight.Point::reclaimableSize),
                series(
                        share,
                        point -> point.storedSize() == null ? null : Math.round(point.monthlyCost() * COST_SCALE)),
                series(share, point -> (long) point.findings()),
                partial.isEmpty() ? null : partial);
    }

    /** Null before the source was first collected. From then on, a share that it did not have is zero. */
    private List<@Nullable Long> series(TeamShare share, Function<PastNight.Point, @Nullable Long> figure) {
        List<@Nullable Long> values = new ArrayList<>();
        for (int night = 0; night < nights.size(); night++) {
            List<PastNight.Point> own = pointsOf(share, night);
            boolean isCollected = nights.get(night).members().get(share.key.member) != null;
            values.add(own.isEmpty() && isCollected ? (Long) 0L : Known.sum(own, figure));
        }
        return PageRows.differences(values);
    }

    private List<PastNight.Point> pointsOf(TeamShare share, int night) {
        return points.get(night).getOrDefault(share.key, List.of());
    }

    private void indexPoints(int member) {
        if (memberOfPoints == member) {
            return;
        }
        memberOfPoints = member;
        points.clear();
        for (EstateNight night : nights) {
            PastNight own = night.members().get(member);
            List<PastNight.Point> all = own == null ? List.of() : own.points();
            points.add(all.stream()
                    .collect(Collectors.groupingBy(point -> new ShareKey(member, point.item(), point.team()))));
        }
    }

    /** Evenly spaced, counting back from the last. */
    private static List<EstateNight> thinned(List<EstateNight> all, int most) {
        int stride = Math.max(1, (all.size() + most - 1) / most);
        return IntStream.range(0, all.size())
                .filter(night -> (all.size() - 1 - night) % stride == 0)
                .mapToObj(all::get)
                .toList();
    }
}
