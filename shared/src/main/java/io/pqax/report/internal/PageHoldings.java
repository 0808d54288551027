package io.pqax.report.internal;

import io.pqax.advice.Finding;
import io.pqax.advice.FindingSubject;
import io.pqax.estate.internal.EstateMember;
import io.pqax.estate.internal.Holding;
import io.pqax.estate.internal.Holding.Mention;
import io.pqax.estate.internal.Holding.Movement;
import io.pqax.measure.UsageTotal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The tables and folders that a page lists. An estate's page has limits, so that it stays quick to open. */
final class PageHoldings {
    /** The smaller ones beyond this are added up for each item, unless they have a finding or a problem. */
    private static final int MOST_LISTED = 60_000;

    /** This many of the largest, and of those that changed most, keep their own history and so their line. */
    private static final int MOST_HISTORIES = 500;

    /** @param twin counts the earlier ones of the same name in the same item, so that a link can tell them apart */
    private record ListedHolding(int member, int share, Holding holding, int twin) {}

    private record RowKey(int member, long tableId) {}

    private record NameKey(int member, String item, String name, boolean isFolder) {
        static NameKey of(int member, Holding holding) {
            return new NameKey(member, holding.item(), holding.name(), holding.isFolder());
        }

        static NameKey of(int member, FindingSubject subject) {
            String item = Objects.requireNonNullElse(subject.source(), "");
            return new NameKey(member, item, subject.label(), subject.kind() == FindingSubject.Kind.FOLDER);
        }
    }

    private final List<ListedHolding> listed = new ArrayList<>();
    private final List<ListedHolding> gone = new ArrayList<>();
    private final Map<RowKey, Integer> byRow = new HashMap<>();
    private final Map<NameKey, Integer> byName = new HashMap<>();
    private final Map<NameKey, Integer> namesakes = new HashMap<>();
    private final TopFilter listedSize;
    private final TopFilter listedChange;
    private final TopFilter historySize;
    private final TopFilter historyChange;

    /** Lets through the holdings with the highest values of a figure, and at most so many of those that tie. */
    private static final class TopFilter {
        private final ToLongFunction<Holding> figure;
        private final long least;
        private long ties;

        TopFilter(List<Holding> all, int most, ToLongFunction<Holding> figure) {
            long[] values = all.stream().mapToLong(figure).sorted().toArray();
            this.figure = figure;
            this.least = values.length <= most ? -1 : values[values.length - most];
            this.ties = most
                    - all.stream()
                            .filter(each -> figure.applyAsLong(each) > least)
                            .count();
        }

        boolean admits(Holding holding) {
            long value = figure.applyAsLong(holding);
            return value > least || (value == least && value > 0 && ties-- > 0);
        }
    }

    PageHoldings(List<EstateMember> members, PageShares shares, boolean hasLimits) {
        List<Holding> all = hasLimits
                ? members.stream().flatMap(member -> member.holdings().stream()).toList()
                : List.of();
        listedSize = new TopFilter(all, MOST_LISTED, holding -> holding.usage().storedSize());
        listedChange = new TopFilter(all, MOST_HISTORIES, PageHoldings::distance);
        historySize =
                new TopFilter(all, MOST_HISTORIES, holding -> holding.usage().storedSize());
        historyChange = new TopFilter(all, MOST_HISTORIES, PageHoldings::distance);
        for (int member = 0; member < members.size(); member++) {
            add(member, members.get(member), shares);
        }
        // The page's first order, which the browser then need not work out.
        listed.sort(Comparator.comparingLong(each -> -each.holding.usage().storedSize()));
        for (int index = 0; index < listed.size(); index++) {
            ListedHolding each = listed.get(index);
            Long rowId =
                    each.holding.table() == null ? null : each.holding.table().rowId();
            if (rowId != null) {
                byRow.putIfAbsent(new RowKey(each.member, rowId), index);
            }
            byName.putIfAbsent(NameKey.of(each.member, each.holding), index);
        }
    }

    @Nullable
    Integer indexOf(int member, long tableId) {
        return byRow.get(new RowKey(member, tableId));
    }

    /** Null for a model. */
    @Nullable
    Integer indexOf(int member, FindingSubject subject) {
        if (subject.tableId() != null) {
            return indexOf(member, subject.tableId());
        }
        return subject.kind() == FindingSubject.Kind.MODEL ? null : byName.get(NameKey.of(member, subject));
    }

    Object rows() {
        return new PageRows<ListedHolding>()
                .field("share", ListedHolding::share)
                .field("name", each -> each.holding.name())
                .field("classes", each -> PageShares.classesOf(each.holding.usage()))
                .field("cost", each -> costOf(each.holding.usage()))
                .field("change", each -> each.holding.movement().change())
                .field(
                        "history",
                        each -> each.holding.movement().history().size() < 2
                                ? null
                                : PageRows.differences(each.holding.movement().history()))
                .field("reclaim", each -> reclaimOf(each.holding.usage()))
                .field("kind", each -> each.holding.isFolder() ? "folder" : null)
                .field("isAdded", each -> PageRows.flag(each.holding.movement().kind() == Movement.Kind.ADDED))
                .field("isAtLeast", each -> PageRows.flag(each.holding.usage().isAtLeast()))
                .field("unread", each -> each.holding.problem())
                .field("dependents", each -> namesOf(each.holding.links().dependents()))
                .field("countedAt", each -> nameOf(each.holding.links().countedAt()))
                .field("twin", each -> each.twin == 0 ? null : each.twin)
                .of(listed);
    }

    Object goneRows() {
        return new PageRows<ListedHolding>()
                .field("share", ListedHolding::share)
                .field("name", each -> each.holding.name())
                .field("change", each -> each.holding.movement().change())
                .field("kind", each -> each.holding.isFolder() ? "folder" : null)
                .of(gone.stream()
                        .sorted(Comparator.comparingLong(each -> -distance(each.holding)))
                        .limit(MOST_LISTED / 10)
                        .toList());
    }

    private void add(int index, EstateMember member, PageShares shares) {
        Set<NameKey> advised = new HashSet<>();
        for (Finding finding : member.advice().findings()) {
            advised.add(NameKey.of(index, finding.subject()));
        }
        Map<Integer, List<Holding>> small = new TreeMap<>();
        for (Holding holding : member.holdings()) {
            boolean isNeeded = advised.contains(NameKey.of(index, holding)) || isNotable(holding);
            if (!isNeeded && holding.isFolder() && holding.usage().storedSize() == 0 && distance(holding) == 0) {
                continue;
            }
            int share = shares.indexOf(index, holding);
            if (isNeeded || listedSize.admits(holding) || listedChange.admits(holding)) {
                list(index, share, holding);
            } else {
                small.computeIfAbsent(share, absent -> new ArrayList<>()).add(holding);
            }
        }
        small.forEach((share, some) -> list(index, share, Holding.sumOf(some)));
        member.inventory()
                .gone()
                .forEach(holding -> gone.add(new ListedHolding(index, shares.indexOf(index, holding), holding, 0)));
    }

    private void list(int member, int share, Holding holding) {
        int twin = namesakes.merge(NameKey.of(member, holding), 1, Integer::sum) - 1;
        Movement movement = holding.movement();
        boolean hasHistory = historySize.admits(holding) || historyChange.admits(holding);
        Holding shown =
                hasHistory ? holding : holding.with(new Movement(movement.kind(), movement.change(), List.of()));
        listed.add(new ListedHolding(member, share, shown, twin));
    }

    private static boolean isNotable(Holding holding) {
        return holding.problem() != null
                || holding.links().countedAt() != null
                || !holding.links().dependents().isEmpty();
    }

    private static long distance(Holding holding) {
        return Math.abs(Objects.requireNonNullElse(holding.movement().change(), 0L));
    }

    private static @Nullable Number costOf(UsageTotal usage) {
        return usage.isUnknown() ? null : PageRows.money(usage.monthlyCost());
    }

    /** Null if the reclaimable class says how much can go. */
    private static @Nullable String reclaimOf(UsageTotal usage) {
        if (usage.reclaimableSize() == null) {
            return "unknown";
        }
        return usage.reclaimableKnown() == 0 ? "none" : null;
    }

    private static @Nullable List<String> namesOf(List<Mention> mentions) {
        return mentions.isEmpty() ? null : mentions.stream().map(Mention::name).toList();
    }

    private static @Nullable String nameOf(@Nullable Mention mention) {
        return mention == null ? null : mention.name();
    }
}
