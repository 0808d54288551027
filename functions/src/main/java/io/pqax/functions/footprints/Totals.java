package io.pqax.functions.footprints;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.diff.Comparison;
import io.pqax.diff.TableChange;
import io.pqax.format.fields.TableFields;
import io.pqax.internal.Json;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.TableOrder;
import io.pqax.measure.internal.NanMath;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The totals of a summary, and how they changed. Each sums the tables that know it, and is left out if none does. */
final class Totals {
    /** @param countsDeadFiles it needs the table's folder to have been listed */
    private record Figure(String name, boolean countsDeadFiles, ToDoubleFunction<MeasuredTable> value) {
        double delta(TableChange change) {
            return countsDeadFiles ? change.storedDelta(value) : change.delta(value);
        }
    }

    private static final List<Figure> FIGURES = List.of(
            new Figure("tables", false, table -> 1),
            new Figure("files", false, table -> table.term(TableMeasureFields.FILE_COUNT)),
            new Figure("rows", false, table -> table.term(TableMeasureFields.ROW_COUNT)),
            new Figure("liveSize", false, table -> table.term(TableMeasureFields.FILE_SIZE)),
            new Figure("totalSize", true, table -> table.term(TableMeasureFields.TOTAL)),
            new Figure("wasteSize", true, table -> table.term(TableMeasureFields.WASTE)),
            new Figure("reclaimableSize", true, table -> NanMath.of(table.row(), TableFields.RECLAIMABLE_SIZE)));

    private Totals() {}

    static ObjectNode of(Measures measures) {
        return sums(figure -> measures.tables().stream().mapToDouble(figure.value()));
    }

    /** What was not seen on one of the two nights is no change. */
    static ObjectNode change(String since, Measures older, Measures newer) {
        long newGaps = newer.gaps() - older.gaps();
        List<TableChange> changes = Comparison.of(older, newer).changes(TableOrder.NAME).stream()
                .filter(change -> !(change instanceof TableChange.Removed && newGaps > 0))
                .filter(change -> !(change instanceof TableChange.Added && newGaps < 0))
                .toList();
        return Json.object()
                .put("since", since)
                .<ObjectNode>set("totals", sums(figure -> changes.stream().mapToDouble(figure::delta)))
                .put(
                        "tablesAdded",
                        changes.stream()
                                .filter(TableChange.Added.class::isInstance)
                                .count())
                .put(
                        "tablesRemoved",
                        changes.stream()
                                .filter(TableChange.Removed.class::isInstance)
                                .count())
                .put(
                        "tablesChanged",
                        changes.stream().filter(Totals::isKnownToHaveChanged).count());
    }

    private static boolean isKnownToHaveChanged(TableChange change) {
        return change instanceof TableChange.Kept kept
                && kept.older().isRead()
                && kept.table().isRead()
                && kept.isChanged();
    }

    private static ObjectNode sums(Function<Figure, DoubleStream> terms) {
        ObjectNode sums = Json.object();
        for (Figure figure : FIGURES) {
            sums.put(
                    figure.name(),
                    NanMath.integer(NanMath.sum(terms.apply(figure).toArray())));
        }
        return sums.removeNulls();
    }
}
