package io.pqax.fabric.internal.context;

import io.pqax.fabric.WorkspaceNames;
import io.pqax.fabric.internal.api.FabricItem;
import io.pqax.fabric.internal.api.Guids;
import io.pqax.fabric.internal.api.OneLakePath;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The items of a footprint by id, with their tables by folder. An item without a known id goes by its location. */
public final class CollectedItems {
    private final Map<String, CollectedItem> items = new LinkedHashMap<>();
    private final WorkspaceNames names;

    /** An item with its row in the footprint, and its tables by their folders, such as {@code Tables/dbo/orders}. */
    record CollectedItem(FabricItem item, Row source, NavigableMap<String, Row> tables) {
        boolean hasIds() {
            return Guids.isGuid(item.id());
        }
    }

    public CollectedItems(RowSet summary, @Nullable String workspaceId, WorkspaceNames names) {
        this.names = names;
        Map<Long, CollectedItem> bySource = new HashMap<>();
        for (Row source : summary.rows(SourceFields.SCHEMA)) {
            CollectedItem item = new CollectedItem(itemOf(source, workspaceId), source, new TreeMap<>());
            items.put(item.item.id(), item);
            bySource.put(source.id(), item);
        }
        for (Row table : summary.rows(TableFields.SCHEMA)) {
            CollectedItem item = bySource.get(table.get(TableFields.SOURCE));
            String location = table.getOr(TableFields.LOCATION, "").replace('\\', '/');
            if (item != null && location.startsWith(locationOf(item.source) + "/")) {
                item.tables.put(location.substring(locationOf(item.source).length() + 1), table);
            }
        }
    }

    /** Writes the ids, so that a workspace has the same rows whether it was given by name or by id. */
    public void recordIds(String oneLakeHost) {
        for (CollectedItem each : items.values()) {
            FabricItem item = each.item;
            if (!item.workspaceId().isEmpty()) {
                each.source.set(SourceFields.WORKSPACE_ID, item.workspaceId());
            }
            if (names.name() != null) {
                each.source.set(SourceFields.WORKSPACE, names.name());
            }
            if (each.hasIds()) {
                Map<String, String> identifiers = new LinkedHashMap<>();
                identifiers.put("workspaceId", item.workspaceId());
                identifiers.put("itemId", item.id());
                each.source.set(SourceFields.ITEM_ID, item.id()).set(SourceFields.IDENTIFIERS, identifiers);
                each.tables.forEach((path, table) -> table.set(
                        TableFields.ID_LOCATION,
                        new OneLakePath(item.workspaceId(), item.id(), path).location(oneLakeHost)));
            }
        }
    }

    Collection<CollectedItem> all() {
        return items.values();
    }

    Optional<CollectedItem> find(String itemId) {
        return Optional.ofNullable(items.get(itemId));
    }

    Optional<Row> tableAt(OneLakePath place) {
        return find(place.itemId()).map(item -> item.tables.get(place.path()));
    }

    /** The tables at or below a folder, or else the one in which the folder lies. */
    List<Row> tablesTouching(OneLakePath place) {
        NavigableMap<String, Row> tables =
                find(place.itemId()).map(CollectedItem::tables).orElseGet(TreeMap::new);
        List<Row> touched = new ArrayList<>();
        place.ancestry().stream().filter(tables::containsKey).forEach(path -> touched.add(tables.get(path)));
        String below = place.path().isEmpty() ? "" : place.path() + "/";
        touched.addAll(tables.subMap(below, below + Character.MAX_VALUE).values());
        return touched;
    }

    private FabricItem itemOf(Row source, @Nullable String workspaceId) {
        String location = locationOf(source);
        String folder = location.substring(location.lastIndexOf('/') + 1);
        if (workspaceId == null) {
            return new FabricItem(location, "", source.getOr(SourceFields.NAME, ""), suffixOf(folder));
        }
        String id = names.itemId(folder).orElse(Guids.isGuid(folder) ? Guids.lowerCase(folder) : location);
        return FabricItem.ofFolder(id, workspaceId, names.namedFolder(folder));
    }

    private static String suffixOf(String folder) {
        return folder.substring(folder.lastIndexOf('.') + 1);
    }

    private static String locationOf(Row source) {
        return source.getOr(SourceFields.LOCATION, "").replace('\\', '/');
    }
}
