package io.pqax.diff;

import io.pqax.format.Field;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.internal.Timestamps;
import io.pqax.measure.CollectionMeasureFields;
import io.pqax.measure.FootprintHeader;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.TableOrder;
import io.pqax.measure.UnlistedPlaces;
import io.pqax.measure.internal.Figures;
import io.pqax.measure.internal.TextTable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** A comparison as text: the totals, a line for each table, and one for each column that changed. */
final class DiffText {
    private static final String NONE = "-";

    private DiffText() {}

    static void print(DiffListing listing, PrintWriter out) {
        Comparison comparison = listing.comparison();
        Comparison.Counts counts = comparison.counts();
        out.println("Older: " + describe(listing.older().file(), comparison.older()));
        out.println("Newer: " + describe(listing.newer().file(), comparison.newer()));
        out.println(
                "Tables: " + Figures.count(counts.added()) + " added, " + Figures.count(counts.removed()) + " removed, "
                        + Figures.count(counts.kept()) + " kept, " + Figures.count(counts.changed()) + " changed; "
                        + FootprintHeader.describeOptions(listing.order(), listing.top()));
        out.println("Footprint: " + describe(comparison, CollectionMeasureFields.FOOTPRINT) + "; waste: "
                + describe(comparison, CollectionMeasureFields.WASTE));
        printUnlisted("older", comparison.older(), out);
        printUnlisted("newer", comparison.newer(), out);
        if (!comparison.unread().isEmpty()) {
            out.println("Not read: " + Figures.count(comparison.unread().size(), "table")
                    + ", left out of the figures above and named below");
        }
        out.println();

        TextTable tables = new TextTable(
                2,
                List.of(
                        "Change",
                        "Table",
                        "Total before",
                        "Total after",
                        "Total change",
                        "Waste change",
                        "Files change",
                        "Rows change",
                        "Files added",
                        "Files removed"));
        TextTable columns = new TextTable(4, List.of("Table", "Column", "Change", "Detail"));
        for (TableChange change : listing.shown()) {
            tables.add(cells(change));
            if (change instanceof TableChange.Kept kept) {
                addColumns(kept.table().label(), kept.columns(), columns);
            }
        }
        tables.print(out);
        if (!columns.isEmpty()) {
            out.println();
            columns.print(out);
        }
        printUnread(comparison.unread(), out);
    }

    private static void printUnlisted(String side, Measures measures, PrintWriter out) {
        List<String> paths = new UnlistedPlaces(measures.summary()).paths();
        if (!paths.isEmpty()) {
            out.println("Not listed in the " + side + " footprint: " + TextTable.printable(String.join(", ", paths)));
        }
    }

    private static void printUnread(List<UnreadTable> unread, PrintWriter out) {
        TextTable text = new TextTable(3, List.of("Not read in", "Item", "Table", "Known total"));
        for (UnreadTable each : unread) {
            MeasuredTable table = each.table();
            text.add(List.of(
                    each.unreadIn(),
                    TextTable.printable(Objects.requireNonNullElse(table.place().sourceName(), "")),
                    TextTable.printable(table.label()),
                    table.isRead() ? total(table) : Figures.NOT_KNOWN));
        }
        if (!text.isEmpty()) {
            out.println();
            text.print(out);
        }
    }

    private static String describe(String file, Measures measures) {
        Long time = measures.collectionInfo().collectedAt();
        return file + ", " + Figures.count(measures.tables().size(), "table") + ", collected "
                + (time == null ? Figures.NOT_KNOWN : Timestamps.format(time));
    }

    private static String describe(Comparison comparison, Field<Double> size) {
        return Figures.size(comparison.olderTotals().get(size)) + " to "
                + Figures.size(comparison.newerTotals().get(size)) + ", "
                + Figures.sizeChange(comparison.delta(size));
    }

    private static List<String> cells(TableChange change) {
        String label = change.table().label();
        if (change instanceof TableChange.Kept kept) {
            DetailChange files = kept.files();
            return cells(
                    change,
                    List.of(
                            kept.isRenamed() ? "renamed" : kept.isChanged() ? "changed" : "unchanged",
                            kept.isRenamed() ? label + " (was " + kept.older().label() + ")" : label,
                            total(kept.older()),
                            total(kept.table())),
                    Figures.count(files == null ? null : files.added()),
                    Figures.count(files == null ? null : files.removed()));
        }
        if (change instanceof TableChange.Added added) {
            return cells(
                    change,
                    List.of(added.isRecreated() ? "recreated" : "added", label, NONE, total(added.table())),
                    NONE,
                    NONE);
        }
        String word = ((TableChange.Removed) change).isRecreated() ? "replaced" : "removed";
        return cells(change, List.of(word, label, total(change.table()), NONE), NONE, NONE);
    }

    private static List<String> cells(TableChange change, List<String> first, String filesAdded, String filesRemoved) {
        List<String> cells = new ArrayList<>(first);
        Collections.addAll(
                cells,
                Figures.sizeChange(change.delta(TableOrder.TOTAL)),
                Figures.sizeChange(change.delta(TableOrder.WASTE)),
                Figures.countChange(change.delta(TableOrder.FILES)),
                Figures.countChange(change.delta(TableOrder.ROWS)),
                filesAdded,
                filesRemoved);
        return cells;
    }

    private static String total(MeasuredTable table) {
        return Figures.size(table.term(TableMeasureFields.TOTAL));
    }

    private static void addColumns(String table, ColumnChanges changes, TextTable text) {
        for (MeasuredColumn column : changes.added()) {
            text.add(List.of(table, column.name(), "added", shown(column, ColumnFields.DATA_TYPE)));
        }
        for (MeasuredColumn column : changes.removed()) {
            text.add(List.of(table, column.name(), "removed", shown(column, ColumnFields.DATA_TYPE)));
        }
        for (ColumnChanges.Kept column : changes.kept()) {
            if (column.isChanged()) {
                text.add(List.of(
                        table, column.newer().name(), column.isRenamed() ? "renamed" : "changed", detail(column)));
            }
        }
    }

    private static String detail(ColumnChanges.Kept column) {
        List<String> details = new ArrayList<>();
        if (column.isRenamed()) {
            details.add("was " + column.older().name());
        }
        if (column.differs(ColumnFields.DATA_TYPE)) {
            details.add("type " + fromTo(column, ColumnFields.DATA_TYPE));
        }
        if (column.differs(ColumnFields.IS_NULLABLE)) {
            details.add("nullable " + fromTo(column, ColumnFields.IS_NULLABLE));
        }
        Number size = Compared.delta(
                column.older().row().get(ColumnFields.COMPRESSED_SIZE),
                column.newer().row().get(ColumnFields.COMPRESSED_SIZE));
        if (size != null && size.longValue() != 0) {
            details.add("size " + Figures.sizeChange(size));
        }
        return String.join("; ", details);
    }

    private static String fromTo(ColumnChanges.Kept column, Field<?> field) {
        return shown(column.older(), field) + " to " + shown(column.newer(), field);
    }

    private static String shown(MeasuredColumn column, Field<?> field) {
        return Objects.toString(column.row().get(field), Figures.NOT_KNOWN);
    }
}
