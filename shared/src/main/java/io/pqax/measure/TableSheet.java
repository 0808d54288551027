package io.pqax.measure;

import io.pqax.PqaxException;
import io.pqax.format.FootprintReader;
import io.pqax.internal.Wildcards;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.TableDetails;
import io.pqax.measure.internal.TableSheetText;
import io.pqax.measure.internal.TextTable;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table as {@code pqax show} prints it: its storage, columns, file sizes, partitions and commits. */
public final class TableSheet {
    private static final int NAMES_SHOWN = 20;

    /** The name fits no table, or several. The message lists those to choose from. */
    public static final class NotOneTableException extends PqaxException {
        private static final long serialVersionUID = 1;

        NotOneTableException(String message) {
            super(message);
        }
    }

    private final Measures measures;
    private final MeasuredTable table;
    private final TableDetails details;

    private TableSheet(Measures measures, MeasuredTable table, TableDetails details) {
        this.measures = measures;
        this.table = table;
        this.details = details;
    }

    /**
     * Finds the one table that {@code pattern} names, and reads its details. Throws {@link NotOneTableException} if there is
     * none, or several.
     *
     * @param pattern null for the footprint's only table
     */
    public static TableSheet of(FootprintReader footprint, @Nullable String pattern) {
        Measures measures = Measures.ofSummary(footprint);
        MeasuredTable table = find(measures, pattern == null ? "*" : pattern);
        return new TableSheet(
                measures, table, TableDetails.read(footprint, table.row().id()));
    }

    public MeasuredTable table() {
        return table;
    }

    /** Shows at most {@code top} columns, partitions and commits. */
    public void print(Prices prices, Teams teams, int top, PrintWriter out) {
        Usage usage = Usage.of(measures, prices, teams).nodes(Usage.Kind.TABLE).stream()
                .filter(node -> table.row().equals(node.row()))
                .findFirst()
                .orElseThrow();
        new TableSheetText(table, top, out).print(usage, prices, details);
    }

    /** An exact spelling wins over one in another case or with wildcards, and a label over a bare name. */
    private static MeasuredTable find(Measures measures, String pattern) {
        String workspace = measures.workspace();
        Function<MeasuredTable, Stream<String>> spellings =
                table -> Stream.of(table.label(), inItem(table), workspace + "/" + inItem(table));
        List<Predicate<MeasuredTable>> tests = List.of(
                table -> spellings.apply(table).anyMatch(pattern.strip()::equals),
                table -> spellings.apply(table).anyMatch(name -> Wildcards.matches(pattern, name)),
                table -> Wildcards.matches(pattern, table.place().name()));
        for (Predicate<MeasuredTable> test : tests) {
            List<MeasuredTable> found = measures.tables().stream().filter(test).toList();
            if (found.size() == 1) {
                return found.get(0);
            }
            if (!found.isEmpty()) {
                throw new NotOneTableException(
                        "Name one of these " + Figures.count(found.size()) + " tables:" + names(found));
            }
        }
        throw new NotOneTableException(
                measures.tables().isEmpty()
                        ? "There is no table to show. pqax usage shows the other files."
                        : "No table is called " + TextTable.printable(pattern) + ". There are:"
                                + names(measures.tables()));
    }

    private static String names(List<MeasuredTable> tables) {
        String shown = tables.stream()
                .limit(NAMES_SHOWN)
                .map(table -> "\n  " + TextTable.printable(inItem(table)))
                .collect(Collectors.joining());
        return shown
                + (tables.size() > NAMES_SHOWN
                        ? "\n  and " + Figures.count(tables.size() - NAMES_SHOWN) + " more"
                        : "");
    }

    private static String inItem(MeasuredTable table) {
        return Objects.requireNonNullElse(table.place().sourceName(), "") + "/" + table.label();
    }
}
