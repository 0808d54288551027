package io.pqax.measure.internal;

import io.pqax.format.Row;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.Prices;
import io.pqax.measure.Teams;
import io.pqax.measure.TierShares;
import io.pqax.measure.Usage;
import io.pqax.measure.UsageTotal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Arranges a footprint's tables and folders under their items. */
public final class UsageTree {
    private final Measures measures;
    private final Prices prices;
    private final Teams teams;
    private final String workspace;

    public UsageTree(Measures measures, Prices prices, Teams teams) {
        this.measures = measures;
        this.prices = prices;
        this.teams = teams;
        this.workspace = measures.workspace();
    }

    public Usage workspace() {
        Map<Long, List<Usage>> tables = new TreeMap<>();
        for (MeasuredTable table : measures.tables()) {
            tables.computeIfAbsent(table.row().getLong(TableFields.SOURCE), id -> new ArrayList<>())
                    .add(table(table));
        }
        Map<Long, List<Row>> folders =
                Measures.group(measures.summary().rows(FolderFields.SCHEMA), FolderFields.SOURCE);
        List<Usage> items = new ArrayList<>();
        for (Row source : measures.summary().rows(SourceFields.SCHEMA)) {
            String name = source.getOr(SourceFields.NAME, "");
            List<Usage> contents = folderTree(name, Objects.requireNonNullElse(folders.remove(source.id()), List.of()));
            contents.addAll(Objects.requireNonNullElse(tables.remove(source.id()), List.of()));
            items.add(node(Usage.Kind.ITEM, name, name, source, UsageTotal.NONE).withChildren(contents));
        }
        // The format allows a table without a source.
        for (List<Usage> strays : tables.values()) {
            items.add(node(Usage.Kind.ITEM, "", "", null, UsageTotal.NONE).withChildren(strays));
        }
        UsageTotal outsideTables = measures.hasLedger() ? UsageTotal.NONE : UsageTotal.NOT_LISTED;
        return node(Usage.Kind.WORKSPACE, "", workspace, null, outsideTables).withChildren(items);
    }

    private Usage table(MeasuredTable table) {
        return node(
                Usage.Kind.TABLE,
                Objects.requireNonNullElse(table.place().sourceName(), ""),
                table.label(),
                table.row(),
                TableClasses.of(table, measures.hasLedger(), prices));
    }

    /** The folders at the top of an item. The files beside them are a folder of their own, with the empty path. */
    private List<Usage> folderTree(String item, List<Row> rows) {
        Set<String> paths = rows.stream().map(UsageTree::pathOf).collect(Collectors.toSet());
        Map<String, List<Usage>> children = new HashMap<>();
        List<Row> childrenFirst = rows.stream()
                .sorted(Comparator.comparingInt(row -> -pathOf(row).length()))
                .toList();
        for (Row row : childrenFirst) {
            String path = pathOf(row);
            List<Usage> below = path.isEmpty() ? null : children.remove(path);
            children.computeIfAbsent(nearestParent(path, paths), parent -> new ArrayList<>())
                    .add(node(Usage.Kind.FOLDER, item, path, row, folderTotal(row))
                            .withChildren(Objects.requireNonNullElse(below, List.of())));
        }
        return children.getOrDefault("", new ArrayList<>());
    }

    private UsageTotal folderTotal(Row folder) {
        long size = Math.max(0, folder.getLong(FolderFields.STORED_SIZE));
        Long softDeleted = folder.get(FolderFields.SOFT_DELETED_SIZE);
        double cost =
                prices.monthlyCost((double) size + Objects.requireNonNullElse(softDeleted, 0L), TierShares.of(folder));
        boolean isAtLeast = folder.getOr(FolderFields.IS_NOT_LISTED, false);
        return new UsageTotal(0, 0, 0, 0, 0, size, 0, softDeleted, cost, isAtLeast, 0, 0);
    }

    private Usage node(Usage.Kind kind, String item, String name, @Nullable Row row, UsageTotal own) {
        String label = kind == Usage.Kind.TABLE || kind == Usage.Kind.FOLDER ? name : "";
        return new Usage(kind, workspace, item, name, row, teams.teamOf(workspace, item, label), own, own, List.of());
    }

    private static String nearestParent(String path, Set<String> paths) {
        for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
            if (paths.contains(path.substring(0, end))) {
                return path.substring(0, end);
            }
        }
        return "";
    }

    private static String pathOf(Row folder) {
        return folder.getOr(FolderFields.PATH, "");
    }
}
