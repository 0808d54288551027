package io.pqax.fabric.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.StreamSupport;

/**
 * What {@link FabricServer} pretends to hold, described in JSON. Ids that are left out are made from names.
 *
 * <pre>{@code
 * {"capacities": [{"name", "sku", "state"}],      those that the identity may see
 *  "workspaces": [{"name", "id", "capacity", "domain", "items": [
 *     {"name", "type", "id",
 *      "shortcuts": [{"path", "name", "target"}], as the API lists them
 *      "definition": {...},                       a model's model.bim; without it, getDefinition is refused
 *      "reads": ["<item id>"]}]}]}                what a model depends on: items or SQL endpoints
 * }</pre>
 */
public record Tenant(JsonNode json) {
    private static final Map<String, String> SUFFIXES = Map.of(
            "MirroredDatabase",
            "MountedRelationalDatabase",
            "SQLDatabase",
            "SQLDbNative",
            "Notebook",
            "SynapseNotebook");

    /** The id of a workspace, capacity or domain of this name, or of an item by {@code workspace/item}. */
    public static String idOf(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).toString();
    }

    public static String endpointOf(String itemId) {
        return idOf("endpoint of " + itemId);
    }

    public static String sqlHostOf(String workspaceId) {
        return "tenant-" + workspaceId.replace("-", "") + ".datawarehouse.fabric.microsoft.com";
    }

    record Space(JsonNode json) {
        String name() {
            return json.path("name").asText();
        }

        String id() {
            return json.path("id").asText(idOf(name()));
        }

        List<Artifact> items() {
            return list(json.path("items")).stream()
                    .map(item -> new Artifact(this, item))
                    .toList();
        }
    }

    record Artifact(Space workspace, JsonNode json) {
        String name() {
            return json.path("name").asText();
        }

        String type() {
            return json.path("type").asText();
        }

        String id() {
            return json.path("id").asText(idOf(workspace.name() + "/" + name()));
        }

        String folder() {
            return name() + "." + SUFFIXES.getOrDefault(type(), type());
        }

        boolean hasEndpoint() {
            return List.of("Lakehouse", "MirroredDatabase", "SQLDatabase").contains(type());
        }
    }

    List<Space> workspaces() {
        return list(json.path("workspaces")).stream().map(Space::new).toList();
    }

    Optional<Space> workspace(String nameOrId) {
        return workspaces().stream()
                .filter(each ->
                        each.id().equalsIgnoreCase(nameOrId) || each.name().equalsIgnoreCase(nameOrId))
                .findFirst();
    }

    List<Artifact> items() {
        return workspaces().stream().flatMap(each -> each.items().stream()).toList();
    }

    static List<JsonNode> list(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false).toList();
    }
}
