package io.pqax.measure;

import io.pqax.format.Row;
import io.pqax.measure.internal.UsageTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a footprint's bytes are: a workspace holds items, and an item holds tables and a tree of folders. Every output
 * takes its totals from here.
 *
 * @param item empty for a workspace
 * @param name a table's label, a folder's path within its item (empty for the files at its top), or else the name of the item or workspace
 * @param row its row in {@code tables}, {@code pqaz_folders} or {@code sources}, if it has one
 * @param team who owns its own bytes
 * @param own its bytes without those of its children
 * @param total its bytes with those of its children
 * @param children the largest first
 */
public record Usage(
        Kind kind,
        String workspace,
        String item,
        String name,
        @Nullable Row row,
        String team,
        UsageTotal own,
        UsageTotal total,
        List<Usage> children) {

    public enum Kind {
        WORKSPACE,
        ITEM,
        FOLDER,
        TABLE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Usage of(Measures measures) {
        return of(measures, Prices.DEFAULT, Teams.NONE);
    }

    /** The workspace of a footprint. The measures of its summary are enough. */
    public static Usage of(Measures measures, Prices prices, Teams teams) {
        return new UsageTree(measures, prices, teams).workspace();
    }

    /** The same node over other children, with its total worked out again. */
    public Usage withChildren(List<Usage> others) {
        List<Usage> largestFirst = others.stream()
                .sorted(Comparator.<Usage>comparingLong(child -> -child.total.storedSize())
                        .thenComparing(Usage::name))
                .toList();
        UsageTotal sum = largestFirst.stream().map(Usage::total).reduce(own, UsageTotal::plus);
        return new Usage(kind, workspace, item, name, row, team, own, sum, largestFirst);
    }

    /** This node and all below it, each before its children. Their own bytes add up to this node's total. */
    public List<Usage> nodes() {
        List<Usage> nodes = new ArrayList<>();
        addTo(nodes);
        return nodes;
    }

    /** The tables or the folders at and below this node. */
    public List<Usage> nodes(Kind wanted) {
        return nodes().stream().filter(node -> node.kind == wanted).toList();
    }

    /** The totals of the teams that own anything here, by name. They add up to this node's total. */
    public Map<String, UsageTotal> byTeam() {
        Map<String, UsageTotal> teams = new TreeMap<>();
        for (Usage node : nodes()) {
            if (node.kind == Kind.TABLE || !node.own.isEmpty()) {
                teams.merge(node.team, node.own, UsageTotal::plus);
            }
        }
        return teams;
    }

    private void addTo(List<Usage> nodes) {
        nodes.add(this);
        children.forEach(child -> child.addTo(nodes));
    }
}
