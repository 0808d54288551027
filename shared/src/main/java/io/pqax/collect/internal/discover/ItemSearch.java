package io.pqax.collect.internal.discover;

import io.pqax.collect.Source;
import io.pqax.collect.internal.listing.FolderNames;
import io.pqax.collect.internal.listing.FolderPaths;
import io.pqax.collect.internal.listing.Item;
import io.pqax.collect.internal.listing.Item.Layout;
import io.pqax.collect.internal.listing.Item.Shortcuts;
import io.pqax.collect.internal.listing.ListingStart;
import io.pqax.fabric.WorkspaceNames;
import io.pqax.format.fields.labels.ItemKind;
import io.pqax.storage.Entry;
import io.pqax.storage.PagedStore;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.internal.Locations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds the items of a source. Those of a workspace are its folders that are named {@code <name>.<Kind>} or by id. */
record ItemSearch(Source source, Storage storage, WorkspaceNames names) {
    /** Kinds that never hold tables. Every other kind is searched for them. */
    private static final Set<String> KINDS_WITHOUT_TABLES = Set.of(
            "notebook",
            "synapsenotebook",
            "report",
            "dashboard",
            "datapipeline",
            "dataflow",
            "environment",
            "sparkjobdefinition");

    /** @throws StorageException if the workspace cannot be listed */
    ListingStart find() {
        return switch (source.kind()) {
            case WORKSPACE, LOCAL -> source.items().isEmpty() ? everyItem() : namedItems();
            case MOUNT -> only(mounted((Source.Mount) source));
            case ADLS, FOLDER -> only(folder(Layout.FOLDER, shortcutsAbove()));
            case SHARE -> throw new IllegalStateException("A share has no folders.");
        };
    }

    /** Whether the user named the items, so that a missing one is a mistake. */
    boolean areItemsNamed() {
        return !source.items().isEmpty() || source.kind() == Source.Kind.MOUNT;
    }

    private static ListingStart only(Item item) {
        return new ListingStart(List.of(item), Set.of(), false);
    }

    private ListingStart namedItems() {
        return new ListingStart(items(names.spelledLike(source.name(), source.items())), Set.of(), false);
    }

    /** Whatever else lies in the workspace's folder is counted too, as an item without tables. */
    private ListingStart everyItem() {
        List<Entry> children = root().children("");
        List<String> folders = children.stream()
                .filter(child ->
                        !child.isFile() && (!suffix(child.path()).isEmpty() || FolderNames.isGuid(child.path())))
                .map(Entry::path)
                .toList();
        List<Item> items = new ArrayList<>(items(folders));
        if (folders.size() < children.size()) {
            items.add(folder(Layout.NO_TABLES, Shortcuts.SHOWN));
        }
        return new ListingStart(items, Set.copyOf(folders), true);
    }

    private List<Item> items(List<String> folders) {
        PagedStore workspace = root();
        Shortcuts shortcuts = workspace.showsShortcuts() ? Shortcuts.SHOWN : Shortcuts.NOT_SHOWN;
        return folders.stream()
                .map(folder -> folder.replaceFirst("/+$", ""))
                .distinct()
                .sorted(Comparator.comparing(names::namedFolder))
                .map(folder -> item(
                        names.namedFolder(folder),
                        workspace.at(folder).location(),
                        source.address() + "/" + folder,
                        identifiers(folder),
                        shortcuts))
                .toList();
    }

    private Item mounted(Source.Mount mount) {
        String name = Objects.requireNonNullElse(mount.item(), mount.name());
        return item(name, root().location(), source.address(), Map.of(), Shortcuts.NOT_SHOWN);
    }

    private Item item(String folder, String location, String address, Map<String, String> ids, Shortcuts shortcuts) {
        ItemKind kind = ItemKind.ofFolder(folder);
        String name = kind == ItemKind.OTHER_ITEM ? folder : folder.substring(0, folder.lastIndexOf('.'));
        Layout layout = KINDS_WITHOUT_TABLES.contains(suffix(folder)) ? Layout.NO_TABLES : Layout.FABRIC;
        return new Item(kind, source.name(), name, location, address, ids, layout, shortcuts);
    }

    private Item folder(Layout layout, Shortcuts shortcuts) {
        return new Item(
                ItemKind.STORAGE,
                source.name(),
                source.name(),
                root().location(),
                source.address(),
                Map.of(),
                layout,
                shortcuts);
    }

    private Map<String, String> identifiers(String folder) {
        Map<String, String> identifiers = new LinkedHashMap<>();
        if (FolderNames.isGuid(source.name())) {
            identifiers.put("workspaceId", source.name());
        }
        if (FolderNames.isGuid(folder)) {
            identifiers.put("itemId", folder);
        }
        return identifiers;
    }

    /** Only its parent's listing shows that a folder is a shortcut, so a source inside an item asks each one above it. */
    private Shortcuts shortcutsAbove() {
        if (!root().showsShortcuts()) {
            return Shortcuts.NOT_SHOWN;
        }
        if (!Locations.isUrl(source.address())) {
            return Shortcuts.SHOWN;
        }
        Shortcuts found = Shortcuts.SHOWN;
        for (String folder = source.address().replaceFirst("/+$", "");
                found != Shortcuts.BEHIND_ONE && isInTablesOrFiles(FolderPaths.parent(folder));
                folder = FolderPaths.parent(folder)) {
            Shortcuts here = shortcutAt(folder);
            found = here == Shortcuts.SHOWN ? found : here;
        }
        return found;
    }

    private static boolean isInTablesOrFiles(String url) {
        return ItemKind.ofLocation(url) != ItemKind.STORAGE && url.matches("(?is).*/(tables|files)(/.*)?");
    }

    private Shortcuts shortcutAt(String url) {
        Map<String, Entry.Kind> siblings = new HashMap<>();
        try {
            storage.open(FolderPaths.parent(url))
                    .page("", false, PagedStore.FIRST_PAGE, entry -> siblings.put(entry.path(), entry.kind()));
        } catch (StorageException failure) {
            if (failure.isPassing()) {
                throw failure;
            }
        }
        Entry.Kind kind = siblings.get(Entry.nameOf(url));
        return kind == null
                ? Shortcuts.NOT_SHOWN
                : kind == Entry.Kind.SHORTCUT ? Shortcuts.BEHIND_ONE : Shortcuts.SHOWN;
    }

    private PagedStore root() {
        return storage.open(source.address());
    }

    private static String suffix(String folder) {
        int dot = folder.lastIndexOf('.');
        return dot > 0 ? folder.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }
}
