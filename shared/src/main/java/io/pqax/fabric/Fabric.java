package io.pqax.fabric;

import io.pqax.fabric.internal.api.FabricApi;
import io.pqax.fabric.internal.api.FabricException;
import io.pqax.fabric.internal.api.Guids;
import io.pqax.fabric.internal.api.OneLakeIds;
import io.pqax.fabric.internal.api.WorkspaceInfo;
import io.pqax.fabric.internal.context.Bindings;
import io.pqax.fabric.internal.context.CollectedItems;
import io.pqax.fabric.internal.context.Grants;
import io.pqax.fabric.internal.context.ItemGraph;
import io.pqax.fabric.internal.context.Notes;
import io.pqax.fabric.internal.context.Notes.Missing;
import io.pqax.fabric.internal.context.PlacedModel;
import io.pqax.fabric.internal.context.ShortcutRows;
import io.pqax.fabric.internal.context.Survey;
import io.pqax.fabric.internal.model.ModelException;
import io.pqax.fabric.internal.model.ModelFiles;
import io.pqax.fabric.internal.model.SemanticModel;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.fields.own.WorkspaceFields;
import io.pqax.storage.Storage;
import io.pqax.storage.internal.azure.Address;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Asks Fabric about a workspace. A collection never needs the answers, so no refusal or outage is an exception. */
public record Fabric(FabricOptions options, Storage storage) {
    private static final String ONE_LAKE_HOST = "onelake.dfs.fabric.microsoft.com";

    /** The names and ids of the workspace at {@code https://host/workspace}, which may be given by either. */
    public WorkspaceNames identify(String address) {
        Address workspace = Address.parse(address);
        String api = apiOrigin(address);
        String problem = null;
        if (api != null) {
            try {
                return askApi(new FabricApi(api, storage), workspace.container());
            } catch (FabricException failure) {
                problem = failure.explainedBy(Grants.WORKSPACE);
            }
        }
        // An id gives no labels, and a name with other characters gives no path that Spark accepts.
        boolean needsBoth =
                Guids.isGuid(workspace.container()) || !workspace.container().matches("[\\w-]+");
        if (api == null && !needsBoth && !isFabricHost(workspace)) {
            return WorkspaceNames.UNKNOWN;
        }
        try {
            return askOneLake(workspace).withProblem(problem);
        } catch (FabricException failure) {
            return WorkspaceNames.UNKNOWN.withProblem(problem == null && needsBoth ? Grants.API_IS_OFF : problem);
        }
    }

    /** The origin of the API that is called for a workspace at this address, or null if none is. */
    public @Nullable String apiOrigin(String address) {
        if (options.api() == null) {
            return isFabricHost(Address.parse(address)) ? FabricApi.ORIGIN : null;
        }
        return options.api().equals(FabricOptions.OFF) ? null : options.api();
    }

    /**
     * Adds ids, the capacity, shortcuts, bindings and notes to a footprint's summary.
     *
     * @param address as for {@link #identify}; null if the source is no workspace in OneLake
     * @param mask hides the values in a path such as {@code Files/tenant=acme}
     */
    public void addContext(@Nullable String address, WorkspaceNames names, RowSet summary, UnaryOperator<String> mask) {
        if (address == null && options.models().isEmpty()) {
            return;
        }
        Address given = address == null ? null : Address.parse(address);
        String host = given == null || isFabricHost(given) ? ONE_LAKE_HOST : given.host();
        String workspaceId = names.id() == null && given != null && Guids.isGuid(given.container())
                ? Guids.lowerCase(given.container())
                : names.id();
        CollectedItems collected = new CollectedItems(summary, workspaceId, names);
        collected.recordIds(host);
        ItemGraph graph = new ItemGraph(collected, names);
        Notes notes = new Notes();
        List<PlacedModel> models = List.of();
        String api = address == null ? null : apiOrigin(address);
        if (names.id() != null) {
            Row workspace = summary.add(WorkspaceFields.SCHEMA)
                    .set(WorkspaceFields.WORKSPACE_ID, names.id())
                    .set(WorkspaceFields.NAME, names.name());
            if (api != null && names.problem() == null) {
                models = new Survey(new FabricApi(api, storage), names, graph, notes).run(collected, workspace);
            }
        }
        if (names.problem() != null) {
            notes.add(names.id() == null ? Missing.IDS : Missing.CONTEXT, "", names.problem());
        }
        new ShortcutRows(collected, graph, host, mask).addTo(summary);
        new Bindings(collected, graph, notes).addTo(summary, PlacedModel.merge(models, readModels(notes)));
        if (notes.has(Missing.MODEL_FILES)) {
            // Or the findings that rest on such a model would count as resolved.
            summary.rows(WorkspaceFields.SCHEMA).forEach(row -> row.set(WorkspaceFields.HAS_ALL_MODELS, false));
        }
        notes.addTo(summary);
    }

    private List<SemanticModel> readModels(Notes notes) {
        List<SemanticModel> models = new ArrayList<>();
        for (String location : options.models()) {
            try {
                models.addAll(new ModelFiles(storage).read(location));
            } catch (ModelException failure) {
                notes.add(Missing.MODEL_FILES, "", failure.getMessage());
            }
        }
        return models;
    }

    private static WorkspaceNames askApi(FabricApi api, String given) {
        WorkspaceInfo workspace = Guids.isGuid(given) ? api.workspace(given) : find(api.workspaces(), given);
        Map<String, String> folders = new TreeMap<>();
        api.items(workspace.id()).forEach(item -> folders.put(item.id(), item.folder()));
        return new WorkspaceNames(
                workspace.id(), workspace.name(), folders, workspace.capacityId(), workspace.domainId(), null);
    }

    private WorkspaceNames askOneLake(Address given) {
        OneLakeIds oneLake = new OneLakeIds(given.blobEndpoint(), storage);
        WorkspaceInfo workspace = find(oneLake.workspaces(), given.container());
        return new WorkspaceNames(workspace.id(), workspace.name(), oneLake.folders(workspace));
    }

    private static WorkspaceInfo find(List<WorkspaceInfo> workspaces, String given) {
        return workspaces.stream()
                .filter(each -> each.name().equalsIgnoreCase(given) || each.id().equalsIgnoreCase(given))
                .findFirst()
                .orElseThrow(() -> FabricException.refused("Fabric lists no such workspace for the identity."));
    }

    private static boolean isFabricHost(Address address) {
        return address.host().endsWith(".fabric.microsoft.com");
    }
}
