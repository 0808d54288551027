package io.pqax.estate.internal;

import io.pqax.diff.internal.Pairing;
import io.pqax.estate.internal.Holding.Movement;
import io.pqax.estate.internal.Holding.Movement.Kind;
import io.pqax.measure.UnlistedPlaces;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What became of each holding between two nights. What was not read on one of them is no change. */
public final class Succession {
    /** How many nights a single table or folder remembers. */
    public static final int NIGHTS_OF_A_HOLDING = 30;

    private final NightInventory before;
    private final NightInventory tonight;
    private final boolean isTonightIncomplete;
    private final Map<String, String> renamedItems;
    /** The folders that both nights have, by their name with tonight's item. */
    private final Map<String, Pairing.Pair<Holding>> keptFolders = new HashMap<>();
    /** Bytes that moved into or out of a folder's remainder of small subfolders, by tonight's folder. */
    private final IdentityHashMap<Holding, Long> regrouped = new IdentityHashMap<>();

    private final List<Holding> holdings = new ArrayList<>();
    private final List<Holding> gone = new ArrayList<>();
    private final List<HoldingStep> steps = new ArrayList<>();

    public Succession(NightInventory before, NightInventory tonight) {
        this.before = before;
        this.tonight = tonight;
        isTonightIncomplete = !tonight.hasLedger()
                || tonight.holdings().stream()
                        .anyMatch(holding -> holding.usage().isAtLeast());
        NightPairs pairs = NightPairs.of(before.holdings(), tonight.holdings());
        renamedItems = pairs.renamedItems();
        List<Pairing.Pair<Holding>> kept = pairs.pairing().kept();
        kept.stream()
                .filter(pair -> pair.newer().isFolder() && isComparable(pair.older(), pair.newer()))
                .forEach(pair -> keptFolders.put(pair.newer().nameWithItem(), pair));
        UnlistedPlaces unlistedBefore = UnlistedPlaces.of(before.unlisted());
        UnlistedPlaces unlistedTonight = UnlistedPlaces.of(tonight.unlisted());
        pairs.pairing().added().forEach(holding -> add(holding, unlistedBefore));
        pairs.pairing().removed().forEach(holding -> remove(holding, unlistedTonight));
        kept.forEach(pair -> keep(pair.older(), pair.newer()));
    }

    /** Tonight's inventory with each holding's movement, and with those that may still be there unseen. */
    public NightInventory inventory() {
        return new NightInventory(holdings, gone, tonight.unlisted(), tonight.hasLedger());
    }

    public List<HoldingStep> steps() {
        return steps;
    }

    public Map<String, String> renamedItems() {
        return renamedItems;
    }

    /** A footprint without a ledger counts less of each table, so across that change only the stacks compare. */
    public Function<Holding, @Nullable Number> comparedSize() {
        if (before.hasLedger() == tonight.hasLedger()) {
            return Holding::storedSize;
        }
        return holding -> holding.table() == null ? null : holding.table().totalSize();
    }

    private void keep(Holding older, Holding newer) {
        List<@Nullable Long> history = older.movement().history();
        if (isComparable(older, newer)) {
            Long change = record(new HoldingStep(older, newer));
            Long own = change == null ? null : (Long) (change + regrouped.getOrDefault(newer, 0L));
            holdings.add(moved(newer, Kind.KEPT, own, history));
        } else {
            holdings.add(moved(newer, Kind.NOT_COMPARED, null, history));
        }
    }

    private void add(Holding holding, UnlistedPlaces unlistedBefore) {
        if (!holding.isRead()
                || unlistedBefore.hide(holding.address().paths())
                || (holding.isFolder() && !before.hasLedger())) {
            holdings.add(moved(holding, Kind.NOT_COMPARED, null, List.of()));
            return;
        }
        Long change = record(new HoldingStep(null, holding));
        boolean hasSurfaced = regroup(holding, change, Pairing.Pair::older);
        holdings.add(moved(holding, hasSurfaced ? Kind.SURFACED : Kind.ADDED, hasSurfaced ? null : change, List.of()));
    }

    private void remove(Holding holding, UnlistedPlaces unlistedTonight) {
        if (holding.isFolder() && !tonight.hasLedger()) {
            return;
        }
        if (unlistedTonight.hide(holding.address().paths())) {
            // If tonight's total is whole, the place was left out on purpose, and the holding is simply forgotten.
            if (isTonightIncomplete) {
                holdings.add(moved(
                        holding.unseen(),
                        Kind.NOT_COMPARED,
                        null,
                        holding.movement().history()));
            }
        } else if (holding.isRead()) {
            Long change = record(new HoldingStep(holding, null));
            if (!regroup(holding, change, Pairing.Pair::newer)) {
                gone.add(holding.with(new Movement(Kind.GONE, change, List.of())));
            }
        }
    }

    /**
     * Only the largest folders have rows, so one can gain or lose its row with no file moving. If the remainder of the
     * folder above could have held it on the other night, the change is booked there.
     */
    private boolean regroup(
            Holding folder, @Nullable Long change, Function<Pairing.Pair<Holding>, Holding> otherNight) {
        if (!folder.isFolder() || change == null) {
            return false;
        }
        String path = renamedItems.getOrDefault(folder.item(), folder.item()) + "/" + folder.name();
        for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
            Pairing.Pair<Holding> above = keptFolders.get(path.substring(0, end));
            if (above != null) {
                Holding remainder = otherNight.apply(above);
                boolean couldHoldIt =
                        remainder.hasSmallFolders() && remainder.usage().storedSize() >= Math.abs(change);
                if (couldHoldIt) {
                    regrouped.merge(above.newer(), change, Long::sum);
                }
                return couldHoldIt;
            }
        }
        return false;
    }

    private @Nullable Long record(HoldingStep step) {
        steps.add(step);
        return NanMath.integer(step.delta(comparedSize()));
    }

    private static boolean isComparable(Holding older, Holding newer) {
        boolean isListedAlike = older.table() == null
                || newer.table() == null
                || older.table().isListed() == newer.table().isListed();
        return older.isRead() && newer.isRead() && isListedAlike;
    }

    static Holding moved(Holding holding, Kind kind, @Nullable Long change, List<@Nullable Long> earlier) {
        List<@Nullable Long> history =
                new ArrayList<>(earlier.subList(Math.max(0, earlier.size() + 1 - NIGHTS_OF_A_HOLDING), earlier.size()));
        history.add(holding.isRead() ? holding.storedSize() : null);
        return holding.with(new Movement(kind, change, history));
    }
}
