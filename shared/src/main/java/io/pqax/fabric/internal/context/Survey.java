package io.pqax.fabric.internal.context;

import io.pqax.fabric.WorkspaceNames;
import io.pqax.fabric.internal.api.Capacity;
import io.pqax.fabric.internal.api.FabricApi;
import io.pqax.fabric.internal.api.FabricException;
import io.pqax.fabric.internal.api.FabricItem;
import io.pqax.fabric.internal.api.ListedShortcut;
import io.pqax.fabric.internal.context.CollectedItems.CollectedItem;
import io.pqax.fabric.internal.context.Notes.Missing;
import io.pqax.fabric.internal.model.ModelException;
import io.pqax.fabric.internal.model.SemanticModel;
import io.pqax.format.Row;
import io.pqax.format.fields.own.WorkspaceFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls that one workspace's context takes. What fails becomes a note, and the other calls go on. */
public final class Survey {
    /** With six calls for the workspace itself, these make the ten that it may cost besides lakehouses and models. */
    private static final int MOST_OTHER_ITEMS = 4;

    private final FabricApi api;
    private final WorkspaceNames names;
    private final ItemGraph graph;
    private final Notes notes;
    private final Map<String, Optional<String>> capacityIdsByWorkspace = new HashMap<>();
    private @Nullable List<Capacity> capacities;
    private String whyNoCapacity = "Fabric does not show the capacity to the identity. " + Grants.CAPACITY;

    public Survey(FabricApi api, WorkspaceNames names, ItemGraph graph, Notes notes) {
        this.api = api;
        this.names = names;
        this.graph = graph;
        this.notes = notes;
        capacityIdsByWorkspace.put(names.id(), Optional.ofNullable(names.capacityId()));
    }

    /** Fills the graph and the workspace's row, and gives the models that may read the collected items. */
    public List<PlacedModel> run(CollectedItems collected, Row workspace) {
        List<FabricItem> items = collected.all().stream()
                .filter(item -> item.hasIds()
                        && (item.item().isLakehouse() || !item.tables().isEmpty()))
                .map(CollectedItem::item)
                .toList();
        recordCapacityAndDomain(workspace);
        findDependents(items);
        // The lakehouses of other workspaces are known by now, if their shortcuts lead to a collected item.
        List<FabricItem> lakehouses = graph.items(item -> item.isLakehouse() && reaches(Set.of(item.id()), collected));
        api.forEach(lakehouses, this::listShortcuts);
        List<FabricItem> models = graph.items(FabricItem::isModel);
        if (!models.isEmpty()) {
            listSqlEndpoints(lakehouses, "lakehouses");
            listSqlEndpoints(
                    items.stream().filter(FabricItem::isMirroredDatabase).toList(), "mirroredDatabases");
        }
        List<PlacedModel> read = api.forEach(candidates(models, collected), this::read);
        boolean foundAll = !notes.has(Missing.DEPENDENTS);
        if (!foundAll) {
            findSources(read);
        }
        workspace
                .set(WorkspaceFields.HAS_ALL_SHORTCUTS, !notes.has(Missing.SHORTCUTS))
                .set(WorkspaceFields.HAS_ALL_MODELS, foundAll && !notes.has(Missing.SQL_ENDPOINTS));
        return read.stream().map(this::withCapacity).toList();
    }

    private void recordCapacityAndDomain(Row workspace) {
        workspace.set(WorkspaceFields.CAPACITY_ID, names.capacityId()).set(WorkspaceFields.DOMAIN_ID, names.domainId());
        findCapacity(names.capacityId(), "the workspace")
                .ifPresent(capacity -> workspace
                        .set(WorkspaceFields.CAPACITY_NAME, capacity.name())
                        .set(WorkspaceFields.SKU, skuOf(capacity)));
        if (names.domainId() != null) {
            ask(api::domains, Missing.DOMAIN, "", Grants.DOMAIN).orElse(List.of()).stream()
                    .filter(domain -> domain.id().equals(names.domainId()))
                    .forEach(domain -> workspace.set(WorkspaceFields.DOMAIN_NAME, domain.name()));
        }
    }

    private void findDependents(List<FabricItem> items) {
        List<FabricItem> asked = new ArrayList<>();
        int others = 0;
        for (FabricItem item : items) {
            if (item.isLakehouse() || ++others <= MOST_OTHER_ITEMS) {
                asked.add(item);
            } else {
                String why = "Besides its lakehouses, only " + MOST_OTHER_ITEMS + " items of a workspace are asked"
                        + " about. Give the files of such models with --model, or with a target's 'models'.";
                notes.add(Missing.DEPENDENTS, item.name(), why);
            }
        }
        api.forEach(asked, item -> ask(() -> api.downstream(item), Missing.DEPENDENTS, item.name(), Grants.ITEM))
                .forEach(relations -> relations.ifPresent(graph::add));
    }

    /** Where the items' own relations are missing, a model without a definition may still tell what it reads. */
    private void findSources(List<PlacedModel> models) {
        for (PlacedModel model : models) {
            FabricItem item = Objects.requireNonNull(model.item());
            if (model.definition() == null && graph.readBy(item).isEmpty()) {
                try {
                    graph.add(api.upstream(item));
                } catch (FabricException alsoRefused) {
                    notes.add(Missing.DEFINITION, model.name(), String.valueOf(model.problem()));
                }
            }
        }
    }

    private Optional<List<ListedShortcut>> listShortcuts(FabricItem lakehouse) {
        Optional<List<ListedShortcut>> listed =
                ask(() -> api.shortcuts(lakehouse), Missing.SHORTCUTS, lakehouse.name(), Grants.SHORTCUTS);
        listed.ifPresent(shortcuts -> graph.addShortcuts(lakehouse, shortcuts));
        return listed;
    }

    private void listSqlEndpoints(List<FabricItem> items, String collection) {
        for (String workspaceId :
                items.stream().map(FabricItem::workspaceId).distinct().toList()) {
            ask(
                            () -> api.sqlEndpoints(workspaceId, collection),
                            Missing.SQL_ENDPOINTS,
                            nameOf(workspaceId),
                            Grants.ITEM)
                    .ifPresent(endpoints -> graph.addEndpoints(workspaceId, endpoints));
        }
    }

    /** The models that the relations lead to, and after them, as time may run out, the workspace's other models. */
    private List<FabricItem> candidates(List<FabricItem> models, CollectedItems collected) {
        Stream<FabricItem> related = models.stream().filter(model -> reaches(graph.readBy(model), collected));
        Stream<FabricItem> own =
                models.stream().filter(model -> model.workspaceId().equals(names.id()));
        return Stream.concat(related, own).distinct().toList();
    }

    private boolean reaches(Set<String> itemIds, CollectedItems collected) {
        return graph.withShortcutTargets(itemIds).stream()
                .anyMatch(id -> collected.find(id).isPresent());
    }

    private PlacedModel read(FabricItem model) {
        SemanticModel definition = null;
        String problem = null;
        try {
            definition = ModelException.withinHeap(() -> api.definition(model));
        } catch (FabricException failure) {
            problem = failure.explainedBy(Grants.DEFINITION);
        } catch (ModelException unreadable) {
            problem = unreadable.getMessage();
        }
        return new PlacedModel(model.name(), model, null, null, definition, problem);
    }

    private PlacedModel withCapacity(PlacedModel model) {
        String workspaceId = Objects.requireNonNull(model.item()).workspaceId();
        String subject = workspaceId.equals(names.id()) ? "the workspace" : nameOf(workspaceId);
        String capacityId = capacityIdsByWorkspace
                .computeIfAbsent(
                        workspaceId,
                        id -> ask(() -> api.workspace(id), Missing.CAPACITY, subject, Grants.WORKSPACE)
                                .flatMap(workspace -> Optional.ofNullable(workspace.capacityId())))
                .orElse(null);
        String sku = findCapacity(capacityId, subject).map(Survey::skuOf).orElse(null);
        return new PlacedModel(model.name(), model.item(), capacityId, sku, model.definition(), model.problem());
    }

    private Optional<Capacity> findCapacity(@Nullable String id, String subject) {
        if (id == null) {
            return Optional.empty();
        }
        if (capacities == null) {
            try {
                capacities = api.capacities();
            } catch (FabricException failure) {
                capacities = List.of();
                whyNoCapacity = failure.explainedBy(Grants.CAPACITY);
            }
        }
        Optional<Capacity> found =
                capacities.stream().filter(capacity -> capacity.id().equals(id)).findFirst();
        if (found.isEmpty()) {
            notes.add(Missing.CAPACITY, subject, whyNoCapacity);
        }
        return found;
    }

    private <T> Optional<T> ask(Supplier<T> call, Missing gap, String subject, String grant) {
        try {
            return Optional.of(call.get());
        } catch (FabricException failure) {
            notes.add(gap, subject, failure.explainedBy(grant));
            return Optional.empty();
        }
    }

    private String nameOf(String workspaceId) {
        return Objects.requireNonNullElse(graph.workspaceName(workspaceId), workspaceId);
    }

    private static @Nullable String skuOf(Capacity capacity) {
        return capacity.sku().isEmpty() ? null : capacity.sku();
    }
}
