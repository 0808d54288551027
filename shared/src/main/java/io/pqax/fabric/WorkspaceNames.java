package io.pqax.fabric;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A workspace and its items, each by name and by id. It can be kept as JSON between the steps of a collection.
 *
 * @param id in lower case; null, like {@code name}, if Fabric did not tell them
 * @param folders the folder that each item has by name, such as {@code Sales.Lakehouse}, by the item's id
 * @param problem why the API, or without it OneLake, did not tell; null if it did, or if nobody was asked
 */
public record WorkspaceNames(
        @Nullable String id,
        @Nullable String name,
        Map<String, String> folders,
        @Nullable String capacityId,
        @Nullable String domainId,
        @Nullable String problem) {
    public static final WorkspaceNames UNKNOWN = new WorkspaceNames(null, null, Map.of());

    public WorkspaceNames(@Nullable String id, @Nullable String name, Map<String, String> folders) {
        this(id, name, folders, null, null, null);
    }

    WorkspaceNames withProblem(@Nullable String why) {
        return new WorkspaceNames(id, name, folders, capacityId, domainId, why);
    }

    /** The item's folder by name, given its folder by name or by id. An unknown item stays as it is. */
    public String namedFolder(String item) {
        return find(item).map(Map.Entry::getValue).orElse(item);
    }

    /** The item's id, given its folder by name or by id. */
    public Optional<String> itemId(String item) {
        return find(item).map(Map.Entry::getKey);
    }

    /** The items as OneLake needs them beside this spelling of the workspace: both by name, or both by id. */
    public List<String> spelledLike(String workspace, List<String> items) {
        return items.stream()
                .map(item -> workspace.equalsIgnoreCase(id) ? itemId(item).orElse(item) : namedFolder(item))
                .toList();
    }

    private Optional<Map.Entry<String, String>> find(String item) {
        return folders.entrySet().stream()
                .filter(folder -> folder.getKey().equalsIgnoreCase(item)
                        || folder.getValue().equalsIgnoreCase(item))
                .findFirst();
    }
}
