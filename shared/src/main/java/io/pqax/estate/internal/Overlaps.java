package io.pqax.estate.internal;

import io.pqax.advice.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Counts a table or folder once when two sources cover it, as a named workspace does beside "every workspace". */
public final class Overlaps {
    private static final Comparator<EstateMember> NEWEST_FIRST =
            Comparator.comparing(EstateMember::collectedAt, Comparator.nullsLast(Comparator.reverseOrder()));

    private record HoldingKey(String itemKey, boolean isFolder, String name) {}

    private final Set<HoldingKey> counted = new HashSet<>();
    private final Set<String> findingIds = new HashSet<>();

    private Overlaps() {}

    /** The source that was collected last keeps it. One that is left with nothing of its own is left out. */
    public static List<EstateMember> countOnce(List<EstateMember> members) {
        Overlaps overlaps = new Overlaps();
        List<EstateMember> kept = new ArrayList<>();
        for (EstateMember member : members.stream().sorted(NEWEST_FIRST).toList()) {
            List<Holding> own = overlaps.notCounted(member.holdings());
            if (own.size() == member.holdings().size()) {
                kept.add(member);
            } else if (!own.isEmpty()) {
                kept.add(overlaps.reduced(member, own));
            }
            overlaps.remember(member);
        }
        return kept;
    }

    private List<Holding> notCounted(List<Holding> holdings) {
        return holdings.stream()
                .filter(holding -> !counted.contains(keyOf(holding)))
                .toList();
    }

    private void remember(EstateMember member) {
        member.holdings().stream()
                .map(Overlaps::keyOf)
                .filter(key -> !key.itemKey.isEmpty())
                .forEach(counted::add);
        member.advice().findings().forEach(finding -> findingIds.add(finding.id()));
        member.advice().resolved().forEach(finding -> findingIds.add(finding.id()));
    }

    /** History is kept by item, so an item that is shared only in part keeps all of its earlier nights. */
    private EstateMember reduced(EstateMember member, List<Holding> own) {
        Set<String> items = own.stream().map(Holding::item).collect(Collectors.toSet());
        MemberAdvice advice = member.advice().only((Finding finding) -> !findingIds.contains(finding.id()));
        List<PastNight> nights = new ArrayList<>();
        member.nights().forEach(night -> nights.add(night.only(point -> items.contains(point.item()))));
        NightInventory inventory = new NightInventory(
                own,
                member.inventory().gone().stream()
                        .filter(holding -> items.contains(holding.item()))
                        .toList(),
                member.inventory().unlisted(),
                member.inventory().hasLedger());
        nights.set(nights.size() - 1, PastNight.of(member.collectedAt(), inventory, advice.findings()));
        return new EstateMember(
                member.target(),
                member.origin(),
                member.owner(),
                member.failure(),
                member.reportLink(),
                inventory,
                advice,
                nights,
                member.hasChange());
    }

    private static HoldingKey keyOf(Holding holding) {
        return new HoldingKey(holding.address().itemKey(), holding.isFolder(), holding.name());
    }
}
