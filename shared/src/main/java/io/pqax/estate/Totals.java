package io.pqax.estate;

import io.pqax.estate.internal.Holding;
import io.pqax.estate.internal.Holding.TableFigures;
import io.pqax.estate.internal.HoldingStep;
import io.pqax.measure.StorageClass;
import io.pqax.measure.UsageTotal;
import io.pqax.measure.internal.NanMath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The sums over some tables and folders, or their change. Each sums those that know it, and is null if none does.
 *
 * @param files the tables' live files
 * @param totalSize the tables' storage stacks, as PQAX defines them
 * @param storedSize all listed bytes, in tables or not
 * @param classes sizes by {@link StorageClass#key()}, which add up to the stored size
 * @param monthlyCost an estimate
 * @param isAtLeast something could not be listed, so the true figures may be higher
 */
public record Totals(
        @Nullable Long tables,
        @Nullable Long files,
        @Nullable Long rows,
        @Nullable Long liveSize,
        @Nullable Long totalSize,
        @Nullable Long wasteSize,
        @Nullable Long reclaimableSize,
        @Nullable Long storedSize,
        Map<String, Long> classes,
        @Nullable Double monthlyCost,
        boolean isAtLeast) {

    /** @param isIncomplete more belongs here, of which nothing is known */
    static Totals of(List<Holding> holdings, boolean isIncomplete) {
        UsageTotal start = isIncomplete ? UsageTotal.NOT_LISTED : UsageTotal.NONE;
        UsageTotal usage = holdings.stream().map(Holding::usage).reduce(start, UsageTotal::plus);
        List<HoldingStep> all =
                holdings.stream().map(holding -> new HoldingStep(null, holding)).toList();
        return new Totals(
                holdings.stream().filter(Holding::isTableOfTonight).count(),
                sum(all, ofTable(TableFigures::files)),
                sum(all, ofTable(TableFigures::rows)),
                sum(all, ofTable(TableFigures::liveSize)),
                sum(all, ofTable(TableFigures::totalSize)),
                sum(all, ofTable(TableFigures::wasteSize)),
                usage.reclaimableSize(),
                usage.isUnknown() ? null : usage.storedSize(),
                usage.classes(),
                usage.isUnknown() ? null : usage.monthlyCost(),
                usage.isAtLeast());
    }

    /** @param areCountedAlike both nights have a ledger, or neither has. Only then do classes and costs compare. */
    static Totals between(
            List<HoldingStep> steps, Function<Holding, @Nullable Number> storedSize, boolean areCountedAlike) {
        List<HoldingStep> alike = areCountedAlike ? steps : List.of();
        Map<String, Long> classes = new LinkedHashMap<>();
        for (StorageClass each : StorageClass.values()) {
            classes.computeIfAbsent(
                    each.key(), key -> sum(alike, holding -> holding.usage().size(each)));
        }
        return new Totals(
                sum(steps, holding -> holding.isFolder() ? 0 : 1),
                sum(steps, ofTable(TableFigures::files)),
                sum(steps, ofTable(TableFigures::rows)),
                sum(steps, ofTable(TableFigures::liveSize)),
                sum(steps, ofTable(TableFigures::totalSize)),
                sum(steps, ofTable(TableFigures::wasteSize)),
                sum(steps, holding -> holding.usage().reclaimableSize()),
                sum(steps, storedSize),
                classes,
                NanMath.number(exactSum(alike, holding -> holding.usage().monthlyCost())),
                false);
    }

    private static Function<Holding, @Nullable Number> ofTable(Function<TableFigures, @Nullable Long> figure) {
        return holding -> holding.table() == null ? null : figure.apply(holding.table());
    }

    private static @Nullable Long sum(List<HoldingStep> steps, Function<Holding, @Nullable Number> figure) {
        return NanMath.integer(exactSum(steps, figure));
    }

    private static double exactSum(List<HoldingStep> steps, Function<Holding, @Nullable Number> figure) {
        return NanMath.sum(
                steps.stream().mapToDouble(step -> step.delta(figure)).toArray());
    }
}
