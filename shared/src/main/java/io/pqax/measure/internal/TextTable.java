package io.pqax.measure.internal;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Rows of text in aligned columns, two spaces apart. */
public final class TextTable {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final int leftAligned;
    private final List<List<String>> rows = new ArrayList<>();

    /** The first {@code leftAligned} columns hold words, the others figures. */
    public TextTable(int leftAligned, List<String> headings) {
        this.leftAligned = leftAligned;
        rows.add(headings);
    }

    /** A name from a footprint must not steer the terminal. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }

    public void add(List<String> cells) {
        rows.add(cells);
    }

    public boolean isEmpty() {
        return rows.size() == 1;
    }

    public void print(PrintWriter out) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], width(row.get(column)));
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths[column] - width(cell));
                line.append(column < leftAligned ? cell + padding : padding + cell)
                        .append("  ");
            }
            out.println(line.toString().stripTrailing());
        }
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
