package io.pqax.collect.internal.discover;

import io.pqax.collect.Selection;
import io.pqax.collect.internal.discover.TableRef.Role;
import io.pqax.format.fields.IssueCode;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import io.pqax.table.internal.Issue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds the tables in and below any folder. A table's namespace is the folders above it. */
public record FolderDiscovery(Store root, Selection selection, Workers workers) {
    /** @throws StorageException if the folder itself cannot be listed */
    Discovered discover(String address) {
        String location = root.location();
        Item item = new Item("Storage folder", lastName(location), location, address, Map.of());
        return search(new TableRef(item, "", List.of(), Role.DATA_FOLDER, false), FolderContents.list(root));
    }

    private Discovered search(TableRef folder, FolderContents contents) {
        Role role = contents.tableRole();
        List<String> names = folder.names().isEmpty() ? List.of(folder.item().name()) : folder.names();
        List<Discovered> found = new ArrayList<>();
        if (selection.takes(folder.item().name(), names)) {
            found.add(
                    role == null
                            ? contents.looseFiles(folder)
                            : Discovered.table(
                                    new TableRef(folder.item(), folder.folder(), names, role, folder.isShortcut())));
        }
        List<TableRef> children = contents.foldersToSearch(role).stream()
                .map(child -> folder.child(child.path(), child.kind() == Entry.Kind.SHORTCUT))
                .filter(child -> !selection.excludes(child.item().name(), child.names()))
                .toList();
        if (folder.names().size() < selection.maxDepth()) {
            found.addAll(workers.map(children, this::enter));
        } else if (!children.isEmpty()) {
            found.add(Discovered.passedOver(
                    folder,
                    IssueCode.FOLDER_TOO_DEEP,
                    "Its subfolders were not searched, being more than " + selection.maxDepth()
                            + " levels down. Raise the search depth to reach them."));
        }
        return Discovered.join(found);
    }

    private Discovered enter(TableRef folder) {
        try {
            return search(folder, FolderContents.list(root.at(folder.folder())));
        } catch (StorageException failure) {
            return failure.isMissing()
                    ? Discovered.NOTHING
                    : Discovered.passedOver(
                            folder, Issue.unlessDenied(IssueCode.FOLDER_NOT_LISTED, failure), failure.getMessage());
        }
    }

    /** The last folder of a location, or its container. */
    public static String lastName(String location) {
        String name = location.substring(Math.max(location.lastIndexOf('/'), location.lastIndexOf('\\')) + 1);
        boolean isContainer = location.equals("abfss://" + name);
        return isContainer ? name.substring(0, name.lastIndexOf('@')) : name;
    }
}
