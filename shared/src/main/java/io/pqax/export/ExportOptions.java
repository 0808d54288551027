package io.pqax.export;

import io.pqax.format.FootprintReader;
import io.pqax.format.Rows;
import io.pqax.measure.Prices;
import io.pqax.measure.Teams;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What to export of a footprint, and as what.
 *
 * @param details whether to write the tables with a row for each file, row group or column chunk
 * @param target the name to record in {@code pqaz_targets}, if any
 * @param extraTables further tables, such as findings; asked only for a footprint that is not yet exported
 * @param prices for the cost in {@code pqaz_storage}
 * @param teams for the owners in {@code pqaz_storage}
 */
public record ExportOptions(
        ExportFormat format,
        boolean details,
        @Nullable String target,
        Function<FootprintReader, List<Rows>> extraTables,
        Prices prices,
        Teams teams) {

    /** Every table of the footprint, its measures and its storage. */
    public static ExportOptions of(ExportFormat format) {
        return new ExportOptions(format, true, null, footprint -> List.of(), Prices.DEFAULT, Teams.NONE);
    }

    /** What dashboards use. */
    public ExportOptions withoutDetails() {
        return new ExportOptions(format, false, target, extraTables, prices, teams);
    }

    public ExportOptions withTarget(@Nullable String name) {
        return new ExportOptions(format, details, name, extraTables, prices, teams);
    }

    public ExportOptions withExtraTables(Function<FootprintReader, List<Rows>> tables) {
        return new ExportOptions(format, details, target, tables, prices, teams);
    }

    public ExportOptions withOwners(Prices ownPrices, Teams owners) {
        return new ExportOptions(format, details, target, extraTables, ownPrices, owners);
    }
}
