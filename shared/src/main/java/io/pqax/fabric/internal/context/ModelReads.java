package io.pqax.fabric.internal.context;

import io.pqax.fabric.internal.api.FabricItem;
import io.pqax.fabric.internal.api.Guids;
import io.pqax.fabric.internal.api.OneLakePath;
import io.pqax.fabric.internal.model.ItemAddress;
import io.pqax.fabric.internal.model.ItemAddress.Route;
import io.pqax.fabric.internal.model.SemanticModel;
import io.pqax.fabric.internal.model.SemanticModel.DirectLakeTable;
import io.pqax.format.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The collected tables that one model reads, and the items of which it may read more. */
final class ModelReads {
    private final PlacedModel model;
    private final CollectedItems collected;
    private final ItemGraph graph;
    private final Set<String> related;
    private final List<BoundTable> tables = new ArrayList<>();
    private final Set<String> partlyKnown = new TreeSet<>();
    private boolean isMatchedByTables;

    record BoundTable(DirectLakeTable modelTable, long storedId) {}

    ModelReads(PlacedModel model, CollectedItems collected, ItemGraph graph) {
        this.model = model;
        this.collected = collected;
        this.graph = graph;
        this.related = model.item() == null ? Set.of() : graph.readBy(model.item());
        partlyKnown.addAll(related);
        if (model.definition() != null) {
            read(model.definition());
        }
    }

    List<BoundTable> tables() {
        return tables;
    }

    Set<String> partlyKnownItems() {
        return graph.withShortcutTargets(partlyKnown);
    }

    boolean isMatchedByTables() {
        return isMatchedByTables;
    }

    private void read(SemanticModel definition) {
        Map<Optional<ItemAddress>, List<DirectLakeTable>> byAddress = definition.tables().stream()
                .collect(Collectors.groupingBy(
                        table -> Optional.ofNullable(table.item()), LinkedHashMap::new, Collectors.toList()));
        Set<String> unexplained = new TreeSet<>();
        byAddress.forEach((address, entities) -> address.flatMap(this::resolve)
                .or(() -> matchByTables(address.orElse(null), entities))
                .ifPresent(item -> {
                    partlyKnown.remove(item.id());
                    if (!bind(item, entities) && mayHideMore(item, address.orElse(null))) {
                        unexplained.add(item.id());
                    }
                }));
        partlyKnown.addAll(unexplained);
        definition.queriedItems().forEach(address -> resolve(address).ifPresent(item -> partlyKnown.add(item.id())));
        tables.sort(Comparator.comparing(table -> table.modelTable().name()));
    }

    /** An entity that is not found may be a SQL view, which can read any table, or a shortcut that was not listed. */
    private boolean mayHideMore(FabricItem item, @Nullable ItemAddress address) {
        return address == null
                || address.route() == Route.SQL_ENDPOINT
                || (collected.find(item.id()).isEmpty() && !graph.knowsShortcutsOf(item.id()));
    }

    /** False if an entity is neither a collected table nor a known shortcut. */
    private boolean bind(FabricItem item, List<DirectLakeTable> entities) {
        Map<String, String> spellings = spellingsIn(item);
        boolean isWhole = true;
        for (DirectLakeTable entity : entities) {
            Optional<Row> stored = find(item, entity, spellings);
            stored.ifPresent(table -> tables.add(new BoundTable(entity, table.id())));
            isWhole &= stored.isPresent()
                    || placesOf(item, entity, spellings).stream()
                            .anyMatch(place -> graph.follow(place).startsAtShortcut());
        }
        return isWhole;
    }

    /** Of the collected tables along a chain of shortcuts, the last is the one that holds the bytes. */
    private Optional<Row> find(FabricItem item, DirectLakeTable entity, Map<String, String> spellings) {
        return placesOf(item, entity, spellings).stream()
                .flatMap(start -> graph.follow(start).places().stream()
                        .flatMap(place -> collected.tableAt(place).stream())
                        .reduce((earlier, later) -> later)
                        .stream())
                .findFirst();
    }

    /** The tables of a lakehouse without schemas appear in a model under {@code dbo}, or under no schema. */
    private static List<OneLakePath> placesOf(FabricItem item, DirectLakeTable entity, Map<String, String> spellings) {
        String name = entity.entity();
        List<String> paths = entity.schema().isEmpty() || entity.schema().equalsIgnoreCase("dbo")
                ? List.of("Tables/dbo/" + name, "Tables/" + name)
                : List.of("Tables/" + entity.schema() + "/" + name);
        return paths.stream()
                .map(path -> new OneLakePath(item.workspaceId(), item.id(), spellings.getOrDefault(path, path)))
                .toList();
    }

    /** Each table's folder by any case of it, unless another table's folder differs from it only in case. */
    private Map<String, String> spellingsIn(FabricItem item) {
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        collected.find(item.id()).stream()
                .flatMap(each -> each.tables().keySet().stream())
                .forEach(path -> spellings.merge(path, path, (one, other) -> null));
        return spellings;
    }

    private Optional<FabricItem> resolve(ItemAddress address) {
        FabricItem own = model.item();
        return graph.resolve(
                address,
                item -> own == null
                        || related.contains(item.id())
                        || (related.isEmpty() && item.workspaceId().equals(own.workspaceId())));
    }

    /**
     * Files from Git often name the items of another stage, and a source on disk has no ids. Then the model reads the
     * item that has more than half of its tables, if only one item that it can read has the most.
     */
    private Optional<FabricItem> matchByTables(@Nullable ItemAddress address, List<DirectLakeTable> entities) {
        if (address != null && !model.isFromFile()) {
            return Optional.empty();
        }
        TreeMap<Long, List<FabricItem>> byCount = new TreeMap<>();
        for (FabricItem item : graph.items(each -> related.contains(each.id()) || mayBe(each, address))) {
            Map<String, String> spellings = spellingsIn(item);
            long count = entities.stream()
                    .filter(entity -> find(item, entity, spellings).isPresent())
                    .count();
            byCount.computeIfAbsent(count, first -> new ArrayList<>()).add(item);
        }
        Map.Entry<Long, List<FabricItem>> best = byCount.lastEntry();
        if (best == null
                || best.getKey() * 2 <= entities.size()
                || best.getValue().size() > 1) {
            return Optional.empty();
        }
        isMatchedByTables = true;
        return Optional.of(best.getValue().get(0));
    }

    /** Whether too little is known to say that a model from files does not mean this item. */
    private boolean mayBe(FabricItem item, @Nullable ItemAddress address) {
        if (model.item() != null || collected.find(item.id()).isEmpty()) {
            return false;
        }
        return address == null
                || (Guids.isGuid(address.item())
                        && (!Guids.isGuid(item.id())
                                || (address.route() == Route.SQL_ENDPOINT && !graph.knowsSqlEndpoints())));
    }
}
