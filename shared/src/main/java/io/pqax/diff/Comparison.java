package io.pqax.diff;

import io.pqax.diff.internal.Pairing;
import io.pqax.format.Field;
import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.Workers;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.TableOrder;
import io.pqax.measure.UnlistedPlaces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What changed between two footprints. A table or item that one of them could not read is no change. */
public final class Comparison {
    /** Tables by what became of them; those that changed are among those kept. */
    public record Counts(int added, int removed, int kept, int changed) {}

    private final Measures older;
    private final Measures newer;

    /** The added, then the removed, then the kept. */
    private final List<TableChange> changes = new ArrayList<>();

    private final List<UnreadTable> unread = new ArrayList<>();
    private final Set<Row> leftOut = new HashSet<>();
    private final Counts counts;
    private final Row olderTotals;
    private final Row newerTotals;

    private Comparison(
            Measures older, Measures newer, Function<Pairing.Pair<MeasuredTable>, TableChange.Kept> compare) {
        this.older = older;
        this.newer = newer;
        Pairing<MeasuredTable> pairing = Pairing.byIdThenName(
                        older.tables(),
                        newer.tables(),
                        "tableId",
                        table -> table.row().get(TableFields.TABLE_ID),
                        MeasuredTable::place)
                .pass(
                        "location",
                        table -> table.row().get(TableFields.ID_LOCATION),
                        table -> table.row().get(TableFields.TABLE_ID) == null)
                .pass("name", Comparison::placeWithoutMasks, MeasuredTable::isUnread);
        List<MeasuredTable> added =
                setAsideHidden(pairing.added(), older, table -> new UnreadTable(table, true, table.isUnread()));
        List<MeasuredTable> removed =
                setAsideHidden(pairing.removed(), newer, table -> new UnreadTable(table, table.isUnread(), true));
        List<TableChange.Kept> kept = new Workers(2).map(setAsideUnread(pairing.kept()), compare);
        Set<MeasuredTable.Place> filled = places(added);
        Set<MeasuredTable.Place> vacated = places(removed);
        added.forEach(table -> changes.add(new TableChange.Added(table, vacated.contains(table.place()))));
        removed.forEach(table -> changes.add(new TableChange.Removed(table, filled.contains(table.place()))));
        changes.addAll(kept);
        int changed = (int) kept.stream().filter(TableChange.Kept::isChanged).count();
        counts = new Counts(added.size(), removed.size(), kept.size(), changed);
        olderTotals = older.collectionWithout(table -> leftOut.contains(table.row()));
        newerTotals = newer.collectionWithout(table -> leftOut.contains(table.row()));
    }

    /** Reads the summary, files, partitions and commits of each. A broken detail is left out of the comparison. */
    public static Comparison of(FootprintReader older, FootprintReader newer) {
        List<Side> sides = new Workers(2).map(List.of(older, newer), Side::new);
        Side before = sides.get(0);
        Side after = sides.get(1);
        return new Comparison(
                before.measures(),
                after.measures(),
                pair -> new TableChange.Kept(
                        pair.older(),
                        pair.newer(),
                        pair.matchedBy(),
                        ColumnChanges.of(pair.older(), pair.newer()),
                        DetailChange.of(before.files(pair.older()), after.files(pair.newer())),
                        DetailChange.of(before.partitions(pair.older()), after.partitions(pair.newer())),
                        DetailChange.of(before.commits(pair.older()), after.commits(pair.newer()))));
    }

    /** Compares tables and columns, but not files, partitions or commits. */
    public static Comparison of(Measures older, Measures newer) {
        return new Comparison(
                older,
                newer,
                pair -> new TableChange.Kept(
                        pair.older(),
                        pair.newer(),
                        pair.matchedBy(),
                        ColumnChanges.of(pair.older(), pair.newer()),
                        null,
                        null,
                        null));
    }

    public Measures older() {
        return older;
    }

    public Measures newer() {
        return newer;
    }

    public Counts counts() {
        return counts;
    }

    /** The tables that are left out of the changes, the counts and the totals. */
    public List<UnreadTable> unread() {
        return Collections.unmodifiableList(unread);
    }

    /** The change in one of {@link CollectionMeasureFields}; null if a side does not know it. */
    public @Nullable Number delta(Field<? extends Number> measure) {
        return Compared.delta(olderTotals.get(measure), newerTotals.get(measure));
    }

    /** Every table that could be compared, unchanged ones too, the largest change first. */
    public List<TableChange> changes(TableOrder order) {
        Comparator<TableChange> largestFirst = TableOrder.largestFirst(change -> Math.abs(change.delta(order)));
        return changes.stream()
                .sorted(largestFirst.thenComparing(change -> change.table().label()))
                .toList();
    }

    Row olderTotals() {
        return olderTotals;
    }

    Row newerTotals() {
        return newerTotals;
    }

    /** Returns the unpaired tables that the other footprint would have found if they were there. */
    private List<MeasuredTable> setAsideHidden(
            List<MeasuredTable> unpaired, Measures other, Function<MeasuredTable, UnreadTable> asUnread) {
        UnlistedPlaces unlisted = new UnlistedPlaces(other.summary());
        List<MeasuredTable> rest = new ArrayList<>();
        for (MeasuredTable table : unpaired) {
            if (unlisted.hide(table)) {
                unread.add(asUnread.apply(table));
                leftOut.add(table.row());
            } else {
                rest.add(table);
            }
        }
        return rest;
    }

    /** Returns the pairs that were read on both sides. */
    private List<Pairing.Pair<MeasuredTable>> setAsideUnread(List<Pairing.Pair<MeasuredTable>> pairs) {
        List<Pairing.Pair<MeasuredTable>> rest = new ArrayList<>();
        for (Pairing.Pair<MeasuredTable> pair : pairs) {
            boolean inOlder = pair.older().isUnread();
            boolean inNewer = pair.newer().isUnread();
            if (inOlder || inNewer) {
                unread.add(new UnreadTable(inOlder ? pair.newer() : pair.older(), inOlder, inNewer));
                Collections.addAll(leftOut, pair.older().row(), pair.newer().row());
            } else {
                rest.add(pair);
            }
        }
        return rest;
    }

    /** The mask in {@code tenant=#1a2b} comes from the table's id, which a table that was not read does not have. */
    private static Object placeWithoutMasks(MeasuredTable table) {
        return Arrays.asList(table.place().sourceName(), table.label().replaceAll("=#[^./]*", "=#"));
    }

    private static Set<MeasuredTable.Place> places(List<MeasuredTable> tables) {
        return tables.stream().map(MeasuredTable::place).collect(Collectors.toSet());
    }
}
