package io.pqax.measure.internal;

import io.pqax.measure.Prices;
import io.pqax.measure.StorageClass;
import io.pqax.measure.Usage;
import io.pqax.measure.UsageTotal;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A tree of usage as text, with a column for each class that has bytes. */
public final class UsageText {
    private static final int NAMES_SHOWN = 20;

    private final List<StorageClass> classes;
    private final boolean showsTeams;

    private final TextTable table;

    private UsageText(UsageTotal whole, Prices prices, boolean showsTeams) {

        this.showsTeams = showsTeams;
        this.classes = Stream.of(StorageClass.values())
                .filter(each -> each == StorageClass.RECLAIMABLE || whole.size(each) > 0)
                .toList();
        List<String> headings =
                new ArrayList<>(showsTeams ? List.of("Name", "Holds", "Team") : List.of("Name", "Holds"));
        int words = headings.size();
        headings.add("Stored");
        classes.forEach(each -> headings.add(each.title()));
        headings.add(prices.currency() + " a month");
        this.table = new TextTable(words, headings);
    }

    public static void print(UsageLine root, Prices prices, boolean showsTeams, PrintWriter out) {
        UsageText text = new UsageText(root.total(), prices, showsTeams);
        root.children().forEach(line -> text.add(line, ""));
        if (root.children().size() > 1) {
            text.table.add(text.cells(root, root.name()));
        }
        out.println(headline(root.total(), prices));
        out.println();
        text.table.print(out);
        out.println();
        out.println("Costs are " + TextTable.printable(prices.describe()) + ".");
    }

    public static void printNames(String heading, List<String> names, PrintWriter out) {
        if (!names.isEmpty()) {
            out.println(heading + ":");
            names.stream().limit(NAMES_SHOWN).forEach(name -> out.println("  " + TextTable.printable(name)));
        }
        if (names.size() > NAMES_SHOWN) {
            out.println("  and " + Figures.count(names.size() - NAMES_SHOWN) + " more, which --json names");
        }
    }

    static String headline(UsageTotal total, Prices prices) {
        if (total.isUnknown()) {
            return "The stored size is unknown.";
        }
        String atLeast = total.isAtLeast() ? "at least " : "";
        Long reclaimable = total.reclaimableSize();
        Long softDeleted = total.softDeletedSize();
        return "Stored: " + atLeast + Figures.size(total.storedSize()) + ". Reclaimable: "
                + (reclaimable == null
                        ? "unknown"
                        : (total.reclaimableUnknown() > 0 ? "at least " : "") + Figures.size(reclaimable))
                + (softDeleted == null ? "" : ". Soft-deleted and still billed: " + Figures.size(softDeleted))
                + ". Monthly cost: " + atLeast + prices.format(total.monthlyCost()) + ".";
    }

    private void add(UsageLine line, String indent) {
        table.add(cells(line, indent + nameOf(line)));
        line.children().forEach(child -> add(child, indent + "  "));
    }

    private List<String> cells(UsageLine line, String name) {
        UsageTotal total = line.total();
        List<String> cells = new ArrayList<>(List.of(name, line.note()));
        if (showsTeams) {
            cells.add(Objects.requireNonNullElse(line.team(), ""));
        }
        String atLeast = total.isAtLeast() ? ">=" : "";
        cells.add(total.isUnknown() ? Figures.NOT_KNOWN : atLeast + Figures.size(total.storedSize()));
        for (StorageClass each : classes) {
            boolean isUnknown =
                    total.isUnknown() || (each == StorageClass.RECLAIMABLE && total.reclaimableSize() == null);
            cells.add(isUnknown ? Figures.NOT_KNOWN : total.size(each) == 0 ? "-" : Figures.size(total.size(each)));
        }
        cells.add(total.isUnknown() ? Figures.NOT_KNOWN : Figures.money(total.monthlyCost()));
        return cells.stream().map(TextTable::printable).toList();
    }

    private static String nameOf(UsageLine line) {
        if (!line.kind().equals(Usage.Kind.FOLDER.label())) {
            return line.name();
        }
        return line.name().isEmpty() ? "(top folder)" : line.name() + "/";
    }
}
