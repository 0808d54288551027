package io.pqax.advice.internal.subject;

import io.pqax.advice.FindingSubject;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.measure.Measures;
import io.pqax.measure.TierShares;
import io.pqax.measure.internal.NanMath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A folder of files that belong to no table, with the folders below it. */
public final class AdvisedFolder extends Subject {
    private final Row row;
    private final Row item;
    private final List<AdvisedFolder> children = new ArrayList<>();
    private @Nullable AdvisedFolder parent;
    private double size;
    private boolean holdsTable;

    private AdvisedFolder(AdvisedSource source, Row row, Row item) {
        super(source, nameOf(row, item, source));
        this.row = row;
        this.item = item;
        this.size = isNotListed() ? NanMath.ABSENT : (double) row.getOr(FolderFields.STORED_SIZE, 0L);
    }

    /** The folders of a footprint, each after its parent. */
    static List<AdvisedFolder> all(AdvisedSource source, RowSet summary, List<AdvisedTable> tables) {
        Map<Long, List<Row>> items = Measures.group(summary.rows(SourceFields.SCHEMA), SourceFields.ID);
        Map<String, AdvisedFolder> byPath = new LinkedHashMap<>();
        for (Row row : summary.rows(FolderFields.SCHEMA)) {
            long itemId = row.getLong(FolderFields.SOURCE);
            if (items.containsKey(itemId)) {
                AdvisedFolder folder =
                        new AdvisedFolder(source, row, items.get(itemId).get(0));
                folder.parent = nearest(byPath, itemId, folder.path());
                byPath.putIfAbsent(itemId + "/" + folder.path(), folder);
            }
        }
        for (AdvisedTable table : tables) {
            AdvisedFolder around = nearest(byPath, table.facts().getLong(TableFields.SOURCE), table.path());
            if (around != null) {
                around.holdsTable = true;
            }
        }
        List<AdvisedFolder> folders = List.copyOf(byPath.values());
        for (int index = folders.size() - 1; index >= 0; index--) {
            folders.get(index).addToParent();
        }
        return folders;
    }

    /** The folder at this path, or else the nearest above it. */
    private static @Nullable AdvisedFolder nearest(Map<String, AdvisedFolder> byPath, long itemId, String path) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            AdvisedFolder found = byPath.get(itemId + "/" + path.substring(0, end));
            if (found != null) {
                return found;
            }
        }
        return byPath.get(itemId + "/");
    }

    private static FindingSubject nameOf(Row row, Row item, AdvisedSource source) {
        String path = row.getOr(FolderFields.PATH, "");
        String location = item.getOr(SourceFields.LOCATION, "") + (path.isEmpty() ? "" : "/" + path);
        return source.name(
                FindingSubject.Kind.FOLDER,
                null,
                item.get(SourceFields.NAME),
                path.isEmpty() ? "." : path,
                location,
                null);
    }

    private void addToParent() {
        if (parent != null) {
            parent.children.add(this);
            parent.size += size;
            parent.holdsTable |= holdsTable;
        }
    }

    public @Nullable AdvisedFolder parent() {
        return parent;
    }

    public List<AdvisedFolder> children() {
        return children;
    }

    /** Whether a table lies anywhere below it. */
    public boolean holdsTable() {
        return holdsTable;
    }

    public ItemKind itemKind() {
        return ItemKind.ofLabel(item.get(SourceFields.KIND))
                .filter(kind -> kind != ItemKind.STORAGE)
                .orElseGet(() -> ItemKind.ofLocation(name().location() + (isItem() ? "/Tables" : "")));
    }

    public boolean isNotListed() {
        return row.getOr(FolderFields.IS_NOT_LISTED, false);
    }

    public boolean isExcluded() {
        return row.getOr(FolderFields.IS_EXCLUDED, false);
    }

    public boolean isShortcut() {
        return row.getOr(FolderFields.IS_SHORTCUT, false);
    }

    /** The bytes of the folders below it are included. */
    @Override
    public double storedSize() {
        return size;
    }

    @Override
    public String path() {
        return row.getOr(FolderFields.PATH, "");
    }

    @Override
    public @Nullable String fabricId() {
        return item.get(SourceFields.ITEM_ID);
    }

    @Override
    public TierShares tiers() {
        return TierShares.of(row);
    }

    private boolean isItem() {
        return ItemKind.ofFolder(String.valueOf(name().location())) != ItemKind.OTHER_ITEM;
    }
}
