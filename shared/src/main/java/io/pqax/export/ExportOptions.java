package io.pqax.export;

import io.pqax.format.FootprintReader;
import io.pqax.format.Rows;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What to export of a footprint, and as what.
 *
 * @param details whether to write the tables with a row for each file, row group or column chunk
 * @param target the name to record in {@code pqaz_targets}, if any
 * @param extraTables further tables, such as findings; asked only for a footprint that is not yet exported
 */
public record ExportOptions(
        ExportFormat format,
        boolean details,
        @Nullable String target,
        Function<FootprintReader, List<Rows>> extraTables) {

    /** Exactly the reference's tables. */
    public static ExportOptions of(ExportFormat format) {
        return new ExportOptions(format, true, null, footprint -> List.of());
    }

    /** What dashboards use. */
    public ExportOptions withoutDetails() {
        return new ExportOptions(format, false, target, extraTables);
    }

    public ExportOptions withTarget(@Nullable String name) {
        return new ExportOptions(format, details, name, extraTables);
    }

    public ExportOptions withExtraTables(Function<FootprintReader, List<Rows>> tables) {
        return new ExportOptions(format, details, target, tables);
    }
}
