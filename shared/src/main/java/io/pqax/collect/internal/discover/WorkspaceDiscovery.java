package io.pqax.collect.internal.discover;

import io.pqax.collect.Selection;
import io.pqax.collect.internal.discover.TableRef.Role;
import io.pqax.format.fields.IssueCode;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import io.pqax.table.internal.Issue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the tables of Fabric items: {@code <name>.<Kind>/Tables/[<schema>/]<table>}. */
record WorkspaceDiscovery(Storage storage, Selection selection, Workers workers) {
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final String LAKEHOUSE = "OneLake lakehouse";
    private static final Map<String, String> KINDS = Map.of(
            "lakehouse", LAKEHOUSE,
            "warehouse", "OneLake warehouse",
            "mirroreddatabase", "OneLake mirrored database",
            "sqldatabase", "OneLake SQL database");

    /** Kinds that a workspace has by the hundred and that never hold tables. Every other kind is looked into. */
    private static final Set<String> KINDS_WITHOUT_TABLES =
            Set.of("notebook", "report", "dashboard", "datapipeline", "dataflow", "environment", "sparkjobdefinition");

    /**
     * @param named the items to search; empty for all
     * @throws StorageException if the workspace cannot be listed
     */
    Discovered discover(String address, List<String> named) {
        Store workspace = storage.open(address);
        List<String> folders = named.isEmpty()
                ? workspace.children("").stream()
                        .filter(WorkspaceDiscovery::mayHoldTables)
                        .map(Entry::path)
                        .toList()
                : named.stream().distinct().toList();
        String workspaceName = FolderDiscovery.lastName(workspace.location());
        return Discovered.join(workers.map(folders, folder -> {
            Map<String, String> identifiers = new LinkedHashMap<>();
            if (isGuid(workspaceName)) {
                identifiers.put("workspaceId", workspaceName);
            }
            if (isGuid(folder)) {
                identifiers.put("itemId", folder);
            }
            Item item = item(folder, workspace.at(folder).location(), address + "/" + folder, identifiers);
            return searchItem(item, !named.isEmpty());
        }));
    }

    Discovered discoverItem(String address, String folderName) {
        return searchItem(item(folderName, storage.open(address).location(), address, Map.of()), true);
    }

    /** Looks into a folder directly under {@code Tables}, which is a table or a schema. */
    Discovered searchFolder(TableRef folder) {
        try {
            FolderContents contents =
                    FolderContents.list(storage.open(folder.item().address()).at(folder.folder()));
            Role role = contents.tableRole();
            List<Discovered> found = new ArrayList<>();
            if (selection.takes(folder.item().name(), folder.names())) {
                found.add(role == null ? contents.looseFiles(folder) : Discovered.table(folder.as(role)));
            }
            for (Entry table : role == null ? contents.folders() : contents.foldersToSearch(role)) {
                found.add(selected(child(folder.as(Role.IN_SCHEMA), table)));
            }
            return Discovered.join(found);
        } catch (StorageException failure) {
            return notListed(folder, failure, false);
        }
    }

    private Discovered searchItem(Item item, boolean isNamed) {
        TableRef tables = new TableRef(item, "Tables", List.of(), Role.PRESUMED, false);
        List<TableRef> folders;
        try {
            folders = FolderContents.list(storage.open(item.address()).at(tables.folder())).folders().stream()
                    .map(folder -> child(tables, folder))
                    .filter(folder -> !selection.excludes(item.name(), folder.names()))
                    .toList();
        } catch (StorageException failure) {
            return notListed(tables, failure, isNamed);
        }
        // An item with schemas always has "dbo". In any other, a look into each folder would double the listings, the
        // costliest requests; the rare schema there shows itself when it is collected.
        boolean hasSchemas = folders.stream().anyMatch(folder -> folder.name().equals("dbo"));
        boolean isLakehouse = item.kind().equals(LAKEHOUSE) || isGuid(item.name());
        return isLakehouse && !hasSchemas && !selection.hasPatterns()
                ? new Discovered(folders, List.of())
                : Discovered.join(workers.map(folders, this::searchFolder));
    }

    private static Discovered notListed(TableRef folder, StorageException failure, boolean isNamed) {
        if (!failure.isMissing()) {
            return Discovered.passedOver(
                    folder, Issue.unlessDenied(IssueCode.FOLDER_NOT_LISTED, failure), failure.getMessage());
        }
        String message = "The item does not exist, or has no Tables folder. Check its name, such as Sales.Lakehouse.";
        return isNamed ? Discovered.passedOver(folder, IssueCode.FOLDER_NOT_LISTED, message) : Discovered.NOTHING;
    }

    private Discovered selected(TableRef table) {
        return selection.takes(table.item().name(), table.names()) ? Discovered.table(table) : Discovered.NOTHING;
    }

    private static TableRef child(TableRef parent, Entry folder) {
        return parent.child(folder.path(), folder.kind() == Entry.Kind.SHORTCUT);
    }

    private static Item item(String folder, String location, String address, Map<String, String> identifiers) {
        String kind = KINDS.get(suffix(folder));
        return kind == null
                ? new Item("OneLake item", folder, location, address, identifiers)
                : new Item(kind, folder.substring(0, folder.lastIndexOf('.')), location, address, identifiers);
    }

    private static boolean mayHoldTables(Entry entry) {
        String suffix = suffix(entry.path());
        return !entry.isFile() && (suffix.isEmpty() ? isGuid(entry.path()) : !KINDS_WITHOUT_TABLES.contains(suffix));
    }

    private static String suffix(String folder) {
        int dot = folder.lastIndexOf('.');
        return dot > 0 ? folder.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }

    private static boolean isGuid(String name) {
        return GUID.matcher(name).matches();
    }
}
