package io.pqax.estate.internal;

import io.pqax.advice.Finding;
import io.pqax.advice.FindingStatus;
import io.pqax.measure.UsageTotal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The totals of one source on one night, by item and team. Teams and prices are those of that night. */
public record PastNight(@Nullable Long at, List<Point> points) {
    /** How many nights a source remembers. */
    public static final int KEPT = 90;

    /**
     * The totals of what one team has in one item. Null is unknown.
     *
     * @param findings those that are new or open
     * @param isPartial something was not read
     */
    public record Point(
            String item,
            String team,
            @Nullable Long storedSize,
            @Nullable Long reclaimableSize,
            double monthlyCost,
            int findings,
            boolean isPartial) {

        private Point inItem(String name) {
            return new Point(name, team, storedSize, reclaimableSize, monthlyCost, findings, isPartial);
        }
    }

    private record PointKey(String item, String team) {}

    private static final class Tally {
        private UsageTotal usage = UsageTotal.NONE;
        private int findings;
        private boolean hasUnread;
    }

    public static PastNight of(@Nullable Long at, NightInventory inventory, List<Finding> findings) {
        Map<PointKey, Tally> tallies = new LinkedHashMap<>();
        for (Holding holding : inventory.holdings()) {
            PointKey key = new PointKey(holding.item(), holding.team());
            Tally tally = tallies.computeIfAbsent(key, absent -> new Tally());
            tally.usage = tally.usage.plus(holding.usage());
            tally.hasUnread |= !holding.isRead();
        }
        for (Finding finding : findings) {
            if (finding.status().state() != FindingStatus.State.ACCEPTED) {
                PointKey key = new PointKey(Objects.requireNonNullElse(finding.source(), ""), finding.team());
                tallies.computeIfAbsent(key, absent -> new Tally()).findings++;
            }
        }
        List<Point> points = new ArrayList<>();
        tallies.forEach((key, tally) -> points.add(new Point(
                key.item,
                key.team,
                tally.usage.isUnknown() ? null : tally.usage.storedSize(),
                tally.usage.reclaimableSize(),
                tally.usage.monthlyCost(),
                tally.findings,
                tally.usage.isAtLeast() || tally.hasUnread || !inventory.hasLedger())));
        return new PastNight(at, points);
    }

    /** The most recent of the earlier nights, under the items' new names, and then this one. */
    public List<PastNight> after(List<PastNight> earlier, Map<String, String> renamedItems) {
        List<PastNight> nights = new ArrayList<>();
        for (PastNight night : earlier.subList(Math.max(0, earlier.size() + 1 - KEPT), earlier.size())) {
            nights.add(new PastNight(
                    night.at,
                    night.points.stream()
                            .map(point -> point.inItem(renamedItems.getOrDefault(point.item, point.item)))
                            .toList()));
        }
        nights.add(this);
        return nights;
    }

    PastNight only(Predicate<Point> isKept) {
        return new PastNight(at, points.stream().filter(isKept).toList());
    }
}
