package io.pqax.measure.internal;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.Rows;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.CommitFields;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.PartitionFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.internal.Timestamps;
import io.pqax.measure.ColumnMeasureFields;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Prices;
import io.pqax.measure.StorageClass;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.TableOrder;
import io.pqax.measure.Teams;
import io.pqax.measure.Usage;
import io.pqax.measure.UsageTotal;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sections of {@code pqax show}. */
public final class TableSheetText {
    private static final int BAR_WIDTH = 30;

    /** The upper bounds of the bars of file sizes, but for the last. */
    private static final List<Long> SIZE_STEPS =
            List.of(1L << 20, 8L << 20, 32L << 20, 128L << 20, 512L << 20, 1L << 30);

    private final MeasuredTable table;
    private final Row row;
    private final int top;
    private final PrintWriter out;

    public TableSheetText(MeasuredTable table, int top, PrintWriter out) {
        this.table = table;
        this.row = table.row();
        this.top = top;
        this.out = out;
    }

    public void print(Usage usage, Prices prices, TableDetails details) {
        line(usage.item() + "/" + table.label() + ": " + row.getOr(TableFields.FORMAT, "") + ", "
                + Figures.count(row.get(TableFields.ROW_COUNT), "row") + " in "
                + Figures.count(row.get(TableFields.FILE_COUNT), "file"));
        fact("Location", row.get(TableFields.LOCATION));
        fact("Version", row.get(TableFields.SNAPSHOT_ID));
        fact("Last write", time(row.get(TableFields.LAST_WRITE_AT)));
        fact("Team", usage.team().equals(Teams.UNASSIGNED) ? null : usage.team());
        for (Row issue : table.issues()) {
            fact("Issue " + issue.get(IssueFields.CODE), issue.getOr(IssueFields.MESSAGE, ""));
        }
        printStorage(usage.total(), prices);
        printColumns();
        printFileSizes(details.fileSizes());
        printPartitions(details.partitions());
        printCommits(details.commits());
    }

    private void printStorage(UsageTotal total, Prices prices) {
        heading("Storage");
        if (row.getOr(TableFields.IS_SHORTCUT, false)) {
            line("  It is a shortcut, so its bytes are stored and counted where it leads.");
            return;
        }
        line("  " + UsageText.headline(total, prices));
        TextTable text = new TextTable(2, List.of("  Class", "", "Size", "Share"));
        for (StorageClass each : StorageClass.values()) {
            if (total.size(each) > 0) {
                double share = (double) total.size(each) / (double) total.storedSize();
                add(text, each.title(), bar(share), Figures.size(total.size(each)), Figures.share(share));
            }
        }
        print(text);
        String first = time(row.get(TableFields.TIME_TRAVEL_FIRST_FREE_AT));
        String last = time(row.get(TableFields.TIME_TRAVEL_LAST_FREE_AT));
        if (first != null) {
            line("  The time-travel bytes come free "
                    + (first.equals(last) ? "at " + first : "between " + first + " and " + last) + ".");
        }
        if (row.getOr(TableFields.DELETED_ROW_COUNT, 0L) > 0) {
            line("  Deleted rows take about " + Figures.size(table.term(TableMeasureFields.DELETED))
                    + " of the live files.");
        }
        line("  The cost is " + prices.describe() + ".");
    }

    private void printColumns() {
        List<MeasuredColumn> columns = table.columns().stream()
                .sorted(TableOrder.largestFirst(column -> NanMath.of(column.row(), ColumnFields.COMPRESSED_SIZE)))
                .toList();
        heading("Columns", columns.size(), "largest");
        TextTable text = new TextTable(2, List.of("  Name", "Type", "Size", "Share", "Compression", "Nulls"));
        for (MeasuredColumn column : columns.subList(0, Math.min(top, columns.size()))) {
            double size = NanMath.of(column.row(), ColumnFields.COMPRESSED_SIZE);
            Double ratio = column.measures().get(ColumnMeasureFields.COMPRESSION_RATIO);
            add(
                    text,
                    column.name(),
                    shortened(column.row().getOr(ColumnFields.DATA_TYPE, "")),
                    Figures.size(size),
                    Figures.share(NanMath.ratio(size, NanMath.of(row, TableFields.COMPRESSED_SIZE))),
                    ratio == null ? Figures.NOT_KNOWN : String.format(Locale.ROOT, "%.1fx", ratio),
                    Figures.share(column.measures().get(ColumnMeasureFields.NULL_SHARE)));
        }
        print(text);
    }

    private void printFileSizes(List<Long> sizes) {
        heading("File sizes");
        Row measures = table.measures();
        line("  Smallest " + Figures.size(measures.get(TableMeasureFields.FILE_SIZES_MINIMUM)) + ", median "
                + Figures.size(measures.get(TableMeasureFields.FILE_SIZES_MEDIAN)) + ", largest "
                + Figures.size(measures.get(TableMeasureFields.FILE_SIZES_MAXIMUM)) + ".");
        TextTable text = new TextTable(2, List.of("  Size", "", "Files", "Bytes"));
        for (int step = 0; step <= SIZE_STEPS.size(); step++) {
            long from = step == 0 ? 0 : SIZE_STEPS.get(step - 1);
            long below = step == SIZE_STEPS.size() ? Long.MAX_VALUE : SIZE_STEPS.get(step);
            LongSummaryStatistics files = sizes.stream()
                    .filter(size -> size >= from && size < below)
                    .collect(Collectors.summarizingLong(size -> size));
            if (files.getCount() > 0) {
                add(
                        text,
                        below == Long.MAX_VALUE ? "from " + Figures.size(from) : "under " + Figures.size(below),
                        bar((double) files.getCount() / sizes.size()),
                        Figures.count(files.getCount()),
                        Figures.size(files.getSum()));
            }
        }
        print(text);
    }

    private void printPartitions(Rows partitions) {
        heading("Partitions", partitions.size(), "largest");
        String by = table.columns().stream()
                .filter(column -> column.row().getOr(ColumnFields.IS_PARTITION_COLUMN, false))
                .map(MeasuredColumn::name)
                .collect(Collectors.joining(", "));
        long count = row.getOr(TableFields.PARTITION_COUNT, (long) partitions.size());
        if (by.isEmpty() && count == 0) {
            line(table.isRead() ? "  The table has no partitions." : "  They are not known.");
            return;
        }
        line("  " + Figures.count(count, "partition") + (by.isEmpty() ? "" : " by " + by) + ".");
        TextTable text = new TextTable(1, List.of("  Values", "Files", "Size", "Rows"));
        for (Row partition : first(partitions, PartitionFields.FILE_SIZE)) {
            List<String> values = partition.get(PartitionFields.VALUES);
            add(
                    text,
                    values == null ? "(not collected)" : shortened(String.join(", ", values)),
                    Figures.count(partition.get(PartitionFields.FILE_COUNT)),
                    Figures.size(partition.get(PartitionFields.FILE_SIZE)),
                    Figures.count(partition.get(PartitionFields.ROW_COUNT)));
        }
        print(text);
    }

    private void printCommits(Rows commits) {
        heading("Commits", commits.size(), "newest");
        TextTable text = new TextTable(4, List.of("  Version", "Time", "Operation", "Engine"));
        for (Row commit : first(commits, CommitFields.TIMESTAMP)) {
            add(
                    text,
                    commit.getOr(CommitFields.COMMIT_ID, ""),
                    Objects.requireNonNullElse(time(commit.get(CommitFields.TIMESTAMP)), Figures.NOT_KNOWN),
                    commit.getOr(CommitFields.OPERATION, ""),
                    shortened(commit.getOr(CommitFields.ENGINE, "")));
        }
        if (text.isEmpty()) {
            line("  The footprint records none.");
        }
        print(text);
    }

    /** The rows with the greatest values; of equal ones, the later. */
    private List<Row> first(Rows rows, Field<Long> order) {
        return rows.stream()
                .sorted(Comparator.<Row>comparingLong(each -> each.getLong(order))
                        .thenComparingInt(Row::index)
                        .reversed())
                .limit(top)
                .toList();
    }

    private void heading(String title, int count, String which) {
        heading(count > top ? title + ", the " + top + " " + which + " of " + Figures.count(count) : title);
    }

    private void heading(String title) {
        out.println();
        out.println(title);
    }

    private void fact(String name, @Nullable String value) {
        if (value != null) {
            line("  " + name + ": " + value);
        }
    }

    private void line(String text) {
        out.println(TextTable.printable(text));
    }

    private void print(TextTable text) {
        if (!text.isEmpty()) {
            text.print(out);
        }
    }

    private static void add(TextTable text, String first, String... rest) {
        text.add(Stream.concat(Stream.of("  " + first), Stream.of(rest))
                .map(TextTable::printable)
                .toList());
    }

    private static String bar(double share) {
        return "#".repeat((int) Math.max(1, Math.round(share * BAR_WIDTH)));
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) > 50
                ? text.substring(0, text.offsetByCodePoints(0, 47)) + "..."
                : text;
    }

    private static @Nullable String time(@Nullable Long millis) {
        return millis == null ? null : Timestamps.format(millis).replaceFirst("T(\\d\\d:\\d\\d).*", " $1 UTC");
    }
}
