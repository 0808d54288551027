package io.pqax.estate;

import io.pqax.estate.internal.Holding;
import io.pqax.estate.internal.Holding.TableFigures;
import io.pqax.estate.internal.HoldingStep;
import io.pqax.estate.internal.NightInventory;
import io.pqax.estate.internal.Succession;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a source changed since its previous footprint. What was not read on one of the two nights is no change.
 *
 * @param since when the previous footprint was collected
 * @param notCompared the items, folders and tables that are left out for that reason
 */
public record Change(
        @Nullable Long since,
        Totals totals,
        long tablesAdded,
        long tablesRemoved,
        long tablesChanged,
        List<String> notCompared) {

    static Change of(NightSummary before, Succession succession) {
        NightInventory tonight = succession.inventory();
        List<HoldingStep> steps = succession.steps();
        boolean areCountedAlike = before.inventory().hasLedger() == tonight.hasLedger();
        return new Change(
                before.collectedAt(),
                Totals.between(steps, succession.comparedSize(), areCountedAlike),
                count(steps, step -> step.before() == null && isTable(step.tonight())),
                count(steps, step -> step.tonight() == null && isTable(step.before())),
                count(steps, Change::isOfChangedTable),
                tonight.holdings().stream()
                        .filter(holding -> holding.movement().kind() == Holding.Movement.Kind.NOT_COMPARED)
                        .filter(holding -> areCountedAlike || !holding.isFolder() || !holding.isRead())
                        .map(Holding::nameWithItem)
                        .filter(name -> !name.isEmpty())
                        .sorted()
                        .toList());
    }

    private static long count(List<HoldingStep> steps, Predicate<HoldingStep> test) {
        return steps.stream().filter(test).count();
    }

    private static boolean isTable(@Nullable Holding holding) {
        return holding != null && !holding.isFolder();
    }

    private static boolean isOfChangedTable(HoldingStep step) {
        Holding before = step.before();
        Holding tonight = step.tonight();
        return before != null && tonight != null && !stateOf(before).equals(stateOf(tonight));
    }

    private static List<?> stateOf(Holding holding) {
        TableFigures table = holding.table();
        return table == null
                ? List.of()
                : Arrays.asList(holding.name(), table.snapshotId(), table.files(), table.rows(), table.totalSize());
    }
}
