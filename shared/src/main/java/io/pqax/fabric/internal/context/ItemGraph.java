package io.pqax.fabric.internal.context;

import io.pqax.fabric.WorkspaceNames;
import io.pqax.fabric.internal.api.FabricItem;
import io.pqax.fabric.internal.api.Guids;
import io.pqax.fabric.internal.api.ListedShortcut;
import io.pqax.fabric.internal.api.OneLakePath;
import io.pqax.fabric.internal.api.Relations;
import io.pqax.fabric.internal.api.Relations.Dependency;
import io.pqax.fabric.internal.api.SqlEndpoint;
import io.pqax.fabric.internal.model.ItemAddress;
import io.pqax.fabric.internal.model.ItemAddress.Route;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which item reads which, directly or through SQL endpoints and shortcuts. Items go by their ids. */
public final class ItemGraph {
    /** Fabric chains at most five shortcuts. The limit also ends a cycle. */
    private static final int LONGEST_CHAIN = 8;

    private final Map<String, FabricItem> items = new HashMap<>();
    private final Map<String, String> workspaceNames = new HashMap<>();
    private final Map<String, Set<Dependency>> dependencies = new HashMap<>();
    private final Map<String, Map<String, ListedShortcut>> shortcuts = new HashMap<>();
    private final Map<String, String> itemsByEndpoint = new HashMap<>();
    private final Map<String, String> sqlHostsByWorkspace = new HashMap<>();

    /**
     * Where a folder leads.
     *
     * @param places the folder itself, then each folder in OneLake that a shortcut passes it on to
     * @param url where the last of them leads outside OneLake, if it does
     */
    record Chain(
            List<OneLakePath> places,
            boolean startsAtShortcut,
            @Nullable String url) {}

    public ItemGraph(CollectedItems collected, WorkspaceNames names) {
        String workspaceId = names.id();
        if (workspaceId != null) {
            workspaceNames.put(workspaceId, names.name());
            names.folders().forEach((id, folder) -> items.put(id, FabricItem.ofFolder(id, workspaceId, folder)));
        }
        collected.all().forEach(each -> items.put(each.item().id(), each.item()));
    }

    synchronized void add(Relations relations) {
        relations.items().forEach(item -> items.putIfAbsent(item.id(), item));
        relations.workspaceNames().forEach(workspaceNames::putIfAbsent);
        for (Dependency dependency : relations.dependencies()) {
            dependencies
                    .computeIfAbsent(dependency.itemId(), first -> new LinkedHashSet<>())
                    .add(dependency);
        }
    }

    synchronized void addEndpoints(String workspaceId, List<SqlEndpoint> endpoints) {
        for (SqlEndpoint endpoint : endpoints) {
            if (endpoint.id() != null) {
                itemsByEndpoint.put(endpoint.id(), endpoint.itemId());
            }
            if (!endpoint.host().isEmpty()) {
                sqlHostsByWorkspace.put(workspaceId, endpoint.host());
            }
        }
    }

    synchronized void addShortcuts(FabricItem item, List<ListedShortcut> listed) {
        Map<String, ListedShortcut> byPath = new TreeMap<>();
        listed.forEach(shortcut -> byPath.put(shortcut.path(), shortcut));
        shortcuts.put(item.id(), byPath);
    }

    List<FabricItem> items(Predicate<FabricItem> wanted) {
        return items.values().stream()
                .filter(wanted)
                .sorted(Comparator.comparing(FabricItem::name).thenComparing(FabricItem::id))
                .toList();
    }

    @Nullable
    String workspaceName(String workspaceId) {
        return workspaceNames.get(workspaceId);
    }

    boolean knowsShortcutsOf(String itemId) {
        return shortcuts.containsKey(itemId);
    }

    Collection<ListedShortcut> shortcutsOf(String itemId) {
        return shortcuts.getOrDefault(itemId, Map.of()).values();
    }

    boolean knowsSqlEndpoints() {
        return !itemsByEndpoint.isEmpty() || items.values().stream().anyMatch(FabricItem::isSqlEndpoint);
    }

    /** The items that a model reads itself, each SQL endpoint standing for the item that it serves. */
    Set<String> readBy(FabricItem model) {
        Set<String> read = new TreeSet<>();
        dependenciesOf(model.id()).forEach(dependency -> read.add(servedBy(dependency.onItemId())));
        return read;
    }

    /** These items, and all that their shortcuts lead to. */
    Set<String> withShortcutTargets(Collection<String> itemIds) {
        Set<String> reached = new TreeSet<>();
        Deque<String> unseen = new ArrayDeque<>(itemIds);
        while (!unseen.isEmpty()) {
            String item = unseen.remove();
            if (reached.add(item)) {
                dependenciesOf(item).stream()
                        .filter(dependency -> dependency.type().equals("Shortcut"))
                        .forEach(dependency -> unseen.add(dependency.onItemId()));
                shortcutsOf(item).stream()
                        .map(ListedShortcut::oneLake)
                        .filter(Objects::nonNull)
                        .forEach(target -> unseen.add(target.itemId()));
            }
        }
        return reached;
    }

    Chain follow(OneLakePath start) {
        List<OneLakePath> places = new ArrayList<>(List.of(start));
        for (OneLakePath place = start; places.size() <= LONGEST_CHAIN; places.add(place)) {
            Map<String, ListedShortcut> ofItem = shortcuts.getOrDefault(place.itemId(), Map.of());
            ListedShortcut shortcut = place.ancestry().stream()
                    .map(ofItem::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            if (shortcut == null) {
                return new Chain(places, places.size() > 1, null);
            }
            String rest = place.path().substring(shortcut.path().length());
            if (shortcut.oneLake() == null) {
                return new Chain(places, true, shortcut.url() == null ? null : shortcut.url() + rest);
            }
            place = shortcut.oneLake().plus(rest);
        }
        return new Chain(List.of(start), true, null);
    }

    /**
     * The item that a model's expression names.
     *
     * @param isPlausible decides among items of the right name when the SQL endpoint's host cannot
     */
    Optional<FabricItem> resolve(ItemAddress address, Predicate<FabricItem> isPlausible) {
        if (Guids.isGuid(address.item())) {
            return Optional.ofNullable(items.get(servedBy(Guids.lowerCase(address.item()))))
                    .filter(FabricItem::mayHoldTables);
        }
        List<FabricItem> named = items(item -> item.mayHoldTables()
                && (item.name().equalsIgnoreCase(address.item())
                        || item.folder().equalsIgnoreCase(address.item()))
                && isAt(item, address, isPlausible));
        return named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty();
    }

    private boolean isAt(FabricItem item, ItemAddress address, Predicate<FabricItem> isPlausible) {
        String workspaceId = item.workspaceId();
        if (address.route() == Route.ONE_LAKE) {
            return workspaceId.isEmpty()
                    || address.place().equalsIgnoreCase(workspaceId)
                    || address.place().equalsIgnoreCase(workspaceNames.get(workspaceId));
        }
        String host = sqlHostsByWorkspace.get(workspaceId);
        return (host == null || address.place().isEmpty())
                ? isPlausible.test(item)
                : firstLabel(host).equalsIgnoreCase(firstLabel(address.place()));
    }

    /** The item that a SQL endpoint serves. Any other id stays as it is. */
    private String servedBy(String id) {
        FabricItem endpoint = items.get(id);
        if (itemsByEndpoint.containsKey(id) || endpoint == null || !endpoint.isSqlEndpoint()) {
            return itemsByEndpoint.getOrDefault(id, id);
        }
        // An endpoint depends on its item, and has its name.
        return dependenciesOf(id).stream()
                .map(Dependency::onItemId)
                .findFirst()
                .or(() -> items(item -> item.mayHoldTables()
                                && item.workspaceId().equals(endpoint.workspaceId())
                                && item.name().equals(endpoint.name()))
                        .stream()
                        .map(FabricItem::id)
                        .findFirst())
                .orElse(id);
    }

    private Set<Dependency> dependenciesOf(String itemId) {
        return dependencies.getOrDefault(itemId, Set.of());
    }

    /** It stands for the tenant and workspace. The rest of the host differs behind a private link. */
    private static String firstLabel(String host) {
        return host.strip().split("\\.", 2)[0];
    }
}
