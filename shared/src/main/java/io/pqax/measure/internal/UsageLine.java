package io.pqax.measure.internal;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.measure.Usage;
import io.pqax.measure.UsageTotal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A node of {@link Usage} as a listing shows it. It keeps nothing of the footprint, so that hundreds can be listed.
 *
 * @param team null where the node may span several
 * @param details further members of its JSON
 * @param children the largest first
 */
public record UsageLine(
        String kind,
        String name,
        @Nullable String team,
        UsageTotal total,
        String note,
        Map<String, @Nullable Object> details,
        List<UsageLine> children) {

    private static final String REST = "rest";
    private static final int KINDS_SHOWN = 2;
    private static final Pattern DECIMAL = Pattern.compile("[0-9]{1,18}");

    private static final Comparator<UsageLine> ORDER = Comparator.<UsageLine, Boolean>comparing(
                    line -> line.kind.equals(REST))
            .thenComparingLong(line -> -line.total.storedSize())
            .thenComparing(UsageLine::name);

    public UsageLine {
        children = children.stream().sorted(ORDER).toList();
    }

    /** The node with all below it, down to the kind {@code deepest}. Empty folders with nothing to say are left out. */
    public static UsageLine of(Usage node, Usage.Kind deepest) {
        List<UsageLine> children = node.children().stream()
                .filter(child -> child.kind().compareTo(deepest) <= 0)
                .map(child -> of(child, deepest))
                .filter(child -> !child.isEmptyFolder())
                .toList();
        Row row = node.row();
        Map<String, @Nullable Object> details = new LinkedHashMap<>();
        String note = "";
        if (row != null && node.kind() == Usage.Kind.TABLE) {
            details.put("format", row.get(TableFields.FORMAT));
            details.put("isShortcut", row.getOr(TableFields.IS_SHORTCUT, false));
            note = tableNote(node, row);
        } else if (row != null && node.kind() == Usage.Kind.FOLDER) {
            details.put("ownSize", row.get(FolderFields.STORED_SIZE));
            details.put("ownFileCount", row.get(FolderFields.FILE_COUNT));
            details.put("ownSizeByKind", numbers(row.getOr(FolderFields.SIZE_BY_KIND, Map.of())));
            details.put("ownSizeByAge", numbers(row.getOr(FolderFields.SIZE_BY_AGE, Map.of())));
            note = folderNote(row);
        }
        boolean isOwned = node.kind() == Usage.Kind.TABLE || node.kind() == Usage.Kind.FOLDER;
        return new UsageLine(
                node.kind().label(), node.name(), isOwned ? node.team() : null, node.total(), note, details, children);
    }

    /** A line that only sums its children. */
    public static UsageLine over(String kind, String name, List<UsageLine> children) {
        UsageTotal total = children.stream().map(UsageLine::total).reduce(UsageTotal.NONE, UsageTotal::plus);
        return new UsageLine(kind, name, null, total, "", Map.of(), children);
    }

    /** Keeps the {@code most} largest children of every line, and sums the others in one, so that all still adds up. */
    public UsageLine shortened(int most) {
        List<UsageLine> shown = new ArrayList<>();
        children.stream().limit(most).forEach(child -> shown.add(child.shortened(most)));
        if (children.size() > most) {
            List<UsageLine> rest = children.subList(most, children.size());
            String name = Figures.count(rest.size()) + " more";
            shown.add(new UsageLine(REST, name, null, over(REST, name, rest).total, "", Map.of(), List.of()));
        }
        return new UsageLine(kind, name, team, total, note, details, shown);
    }

    private boolean isEmptyFolder() {
        return kind.equals(Usage.Kind.FOLDER.label()) && children.isEmpty() && note.isEmpty() && total.isEmpty();
    }

    private static String tableNote(Usage node, Row table) {
        if (table.getOr(TableFields.IS_SHORTCUT, false)) {
            return "shortcut, not counted";
        }
        return table.getOr(TableFields.FORMAT, "") + (node.own().isAtLeast() ? ", not listed" : "");
    }

    /** What is special about the folder, and the kinds that make up its own files, the largest first. */
    private static String folderNote(Row folder) {
        List<String> notes = new ArrayList<>();
        numbers(folder.getOr(FolderFields.SIZE_BY_KIND, Map.of())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(KINDS_SHOWN)
                .forEach(kind -> notes.add(kind.getKey()));
        if (folder.getOr(FolderFields.IS_NOT_LISTED, false)) {
            notes.add("not listed");
        }
        if (folder.getOr(FolderFields.IS_EXCLUDED, false)) {
            notes.add("excluded");
        }
        if (folder.getOr(FolderFields.IS_SHORTCUT, false)) {
            notes.add("shortcut not entered");
        }
        return String.join(", ", notes);
    }

    private static Map<String, Long> numbers(Map<String, String> texts) {
        Map<String, Long> numbers = new LinkedHashMap<>();
        texts.forEach((key, text) -> {
            if (DECIMAL.matcher(text).matches()) {
                numbers.put(key, Long.valueOf(text));
            }
        });
        return numbers;
    }
}
