package io.pqax.collect.internal.discover;

import io.pqax.collect.internal.listing.FolderPaths;
import io.pqax.collect.internal.listing.Item;
import io.pqax.collect.internal.listing.Item.Shortcuts;
import io.pqax.collect.internal.listing.ListingState;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.storage.LocalStore;
import io.pqax.storage.PagedStore;
import io.pqax.table.internal.TableFormats.Unmarked;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Describes the tables of one item.
 *
 * @param index the item's position in the listing
 * @param root the item's tree
 */
record TableRefs(ListingState listing, int index, FolderNode root, PagedStore store, int filesFooters) {
    /** The folders whose files belong to a dataset. */
    static List<FolderNode> owned(FolderNode folder, List<FolderNode> without) {
        Set<FolderNode> others = new HashSet<>(without);
        return folder.subtree(child -> others.contains(child) || child.isSkipped());
    }

    /** A pattern can leave out a part of a dataset, but not of any other table. */
    TableRef of(FolderNode folder, List<String> names, Unmarked unmarked, List<FolderNode> without) {
        Item item = listing.items().get(index);
        List<FolderNode> own = unmarked == Unmarked.DATA ? owned(folder, without) : folder.subtree(child -> false);
        Set<String> excluded = new HashSet<>();
        if (unmarked == Unmarked.DATA) {
            own.stream()
                    .flatMap(node -> node.skippedChildren().stream())
                    .forEach(skipped -> excluded.add(FolderPaths.relative(folder.path(), skipped.path())));
        }
        boolean isBehindShortcut = isBehindShortcut(folder.path());
        return new TableRef(
                item,
                folder.path(),
                site(item, folder.path(), isBehindShortcut),
                names,
                unmarked,
                without.stream().map(FolderNode::name).collect(Collectors.toSet()),
                excluded,
                item.isSampled(folder.path()) ? filesFooters : 0,
                listing.isUnderWay(index, folder.path())
                        ? null
                        : FolderNode.total(
                                own, index, listing.listedAt(), listing.knowsTiers(index) && !isBehindShortcut));
    }

    /** A link on disk is no OneLake shortcut, but it may lead into a warehouse or a notebook's mount. */
    private TableRef.Site site(Item item, String folder, boolean isBehindShortcut) {
        String location = FolderPaths.join(item.location(), folder);
        ItemKind kind = item.kind() == ItemKind.STORAGE ? ItemKind.ofLocation(location) : item.kind();
        Shortcuts shortcuts = isBehindShortcut ? Shortcuts.BEHIND_ONE : item.shortcuts();
        if (store instanceof LocalStore disk) {
            String real = disk.realLocation(folder);
            kind = kind == ItemKind.STORAGE ? ItemKind.ofLocation(real) : kind;
            shortcuts = LocalStore.isInNotebookMount(real) ? Shortcuts.NOT_SHOWN : item.shortcuts();
        }
        return new TableRef.Site(FolderPaths.join(item.address(), folder), location, kind, shortcuts);
    }

    private boolean isBehindShortcut(String folder) {
        FolderNode node = root;
        for (String name : FolderPaths.segments(folder)) {
            node = node.child(name);
            if (node == null || node.isShortcut()) {
                return node != null;
            }
        }
        return false;
    }
}
