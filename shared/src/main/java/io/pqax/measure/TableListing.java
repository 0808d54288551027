package io.pqax.measure;

import io.pqax.format.Field;
import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.TextTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A footprint's tables with their measures, as {@code pqax tables} and the HTTP API show them.
 *
 * @param file the name under which the footprint is shown
 * @param top how many tables are shown; null for all
 */
public record TableListing(
        String file,
        FootprintReader footprint,
        Measures measures,
        TableOrder order,
        @Nullable Integer top) {
    private static final List<String> HEADINGS = List.of(
            "Table",
            "Rows",
            "Files",
            "Live",
            "Non-live",
            "Unreferenced",
            "Deleted",
            "Stale",
            "Waste",
            "Waste share",
            "Under 8 MiB",
            "Under 128 MiB",
            "Metadata",
            "Footers");
    private static final int NARROW_COLUMNS = 10;

    public static TableListing of(String file, FootprintReader footprint, TableOrder order, @Nullable Integer top) {
        return new TableListing(file, footprint, Measures.of(footprint), order, top);
    }

    public void print(PrintWriter out) {
        print(out, NARROW_COLUMNS);
    }

    /** Adds the shares of small files, and the overhead. */
    public void printWide(PrintWriter out) {
        print(out, HEADINGS.size());
    }

    public JsonObject json() {
        JsonObject json = FootprintHeader.withOptions(FootprintHeader.of(file, footprint), order, top);
        return FootprintHeader.withCoverage(json, measures).put("tables", shown().map(table -> json(table.measures())));
    }

    private Stream<MeasuredTable> shown() {
        return measures.tables(order).stream().limit(top == null ? Integer.MAX_VALUE : top);
    }

    private void print(PrintWriter out, int columns) {
        out.println(file + ": " + Figures.count(measures.tables().size(), "table") + ", "
                + FootprintHeader.describeOptions(order, top));
        TextTable text = new TextTable(1, HEADINGS.subList(0, columns));
        shown().forEach(table -> text.add(cells(table.measures()).subList(0, columns)));
        text.print(out);
    }

    private static List<String> cells(Row table) {
        return List.of(
                table.getOr(TableMeasureFields.LABEL, ""),
                Figures.count(table.get(TableMeasureFields.ROW_COUNT)),
                Figures.count(table.get(TableMeasureFields.FILE_COUNT)),
                Figures.size(table.get(TableMeasureFields.LIVE)),
                Figures.size(table.get(TableMeasureFields.NON_LIVE)),
                Figures.size(table.get(TableMeasureFields.UNREFERENCED)),
                Figures.size(table.get(TableMeasureFields.DELETED)),
                Figures.size(table.get(TableMeasureFields.STALE)),
                Figures.size(table.get(TableMeasureFields.WASTE)),
                Figures.share(table.get(TableMeasureFields.WASTE_SHARE)),
                leastShare(
                        table.get(TableMeasureFields.TINY_FILE_COUNT), table.get(TableMeasureFields.TINY_FILE_SHARE)),
                leastShare(
                        table.get(TableMeasureFields.SMALL_FILE_COUNT), table.get(TableMeasureFields.SMALL_FILE_SHARE)),
                Figures.size(table.get(TableMeasureFields.METADATA)),
                Figures.size(table.get(TableMeasureFields.FOOTERS)));
    }

    /** Without a count, the share is a lower bound. */
    private static String leastShare(@Nullable Long count, @Nullable Double share) {
        return (count == null && share != null && share > 0 && share < 1 ? ">=" : "") + Figures.share(share);
    }

    private static JsonObject json(Row table) {
        return new JsonObject()
                .copy(
                        table,
                        TableMeasureFields.ID,
                        TableMeasureFields.NAME,
                        TableMeasureFields.LABEL,
                        TableMeasureFields.ROW_COUNT,
                        TableMeasureFields.FILE_COUNT,
                        TableMeasureFields.FILE_SIZE)
                .put("stack", stack(table))
                .put(
                        "smallFiles",
                        below(
                                table,
                                TableMeasureFields.SMALL_FILE_SIZE,
                                TableMeasureFields.SMALL_FILE_COUNT,
                                TableMeasureFields.SMALL_FILE_SHARE))
                .put(
                        "tinyFiles",
                        below(
                                table,
                                TableMeasureFields.TINY_FILE_SIZE,
                                TableMeasureFields.TINY_FILE_COUNT,
                                TableMeasureFields.TINY_FILE_SHARE))
                .put("measures", new JsonObject().copy(table, TableMeasureFields.RATIOS.toArray(Field[]::new)))
                .put(
                        "maintenance",
                        new JsonObject()
                                .copy(
                                        table,
                                        TableMeasureFields.LAST_COMMIT_AT,
                                        TableMeasureFields.COMMITS_PER_DAY,
                                        TableMeasureFields.DAYS_SINCE_LAST_COMMIT));
    }

    private static JsonObject stack(Row table) {
        return new JsonObject().copy(table, TableMeasureFields.STACK.toArray(Field[]::new));
    }

    private static JsonObject below(Row table, Field<Long> threshold, Field<Long> count, Field<Double> share) {
        return new JsonObject()
                .put("threshold", table.get(threshold))
                .put("count", table.get(count))
                .put("shareAtLeast", table.get(share));
    }
}
