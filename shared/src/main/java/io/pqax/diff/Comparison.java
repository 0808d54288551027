package io.pqax.diff;

import io.pqax.format.Field;
import io.pqax.format.FootprintReader;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.Workers;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.TableOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What changed between two footprints. */
public final class Comparison {
    /** Tables by what became of them; those that changed are among those kept. */
    public record Counts(int added, int removed, int kept, int changed) {}

    private final Measures older;
    private final Measures newer;
    /** The added, then the removed, then the kept. */
    private final List<TableChange> changes = new ArrayList<>();

    private final Counts counts;

    private Comparison(
            Measures older, Measures newer, Function<Pairing.Pair<MeasuredTable>, TableChange.Kept> compare) {
        this.older = older;
        this.newer = newer;
        Pairing<MeasuredTable> pairing = Pairing.byIdThenName(
                older.tables(),
                newer.tables(),
                "tableId",
                table -> table.row().get(TableFields.TABLE_ID),
                MeasuredTable::place);
        List<MeasuredTable> added = pairing.added();
        List<MeasuredTable> removed = pairing.removed();
        Set<MeasuredTable.Place> filled = places(added);
        Set<MeasuredTable.Place> vacated = places(removed);
        List<TableChange.Kept> kept = pairing.kept().stream().map(compare).toList();
        added.forEach(table -> changes.add(new TableChange.Added(table, vacated.contains(table.place()))));
        removed.forEach(table -> changes.add(new TableChange.Removed(table, filled.contains(table.place()))));
        changes.addAll(kept);
        counts = new Counts(added.size(), removed.size(), kept.size(), (int)
                kept.stream().filter(TableChange.Kept::isChanged).count());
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

    /** The change in one of {@link CollectionMeasureFields}; null if a side does not know it. */
    public @Nullable Number delta(Field<? extends Number> measure) {
        return Compared.delta(
                older.collection().get(measure), newer.collection().get(measure));
    }

    /** Every table, unchanged ones too, the largest change first. */
    public List<TableChange> changes(TableOrder order) {
        Comparator<TableChange> largestFirst = TableOrder.largestFirst(change -> Math.abs(change.delta(order)));
        return changes.stream()
                .sorted(largestFirst.thenComparing(change -> change.table().label()))
                .toList();
    }

    private static Set<MeasuredTable.Place> places(List<MeasuredTable> tables) {
        return tables.stream().map(MeasuredTable::place).collect(Collectors.toSet());
    }
}
