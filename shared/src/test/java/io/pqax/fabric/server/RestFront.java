package io.pqax.fabric.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.fabric.server.Tenant.Artifact;
import io.pqax.fabric.server.Tenant.Space;
import io.pqax.internal.Json;
import io.pqax.storage.LoopbackServer.Answer;
import io.pqax.storage.LoopbackServer.Call;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Fabric's REST API, in the shapes of Microsoft's specification. */
final class RestFront {
    /** The service names a regional host in its links. This one does not exist, so following a link fails a test. */
    private static final String OTHER_HOST = "https://127.0.0.1:1";

    private final Map<String, Operation> operations = new HashMap<>();
    int page = 100;

    /** Polls before a definition is ready; below zero, it is the answer itself. */
    int polls = 0;

    private record Operation(Artifact model, int pollsLeft) {}

    private record Edge(String item, String on, String type) {}

    static Answer error(int status, String code) {
        return json(
                status,
                Json.object()
                        .put("requestId", UUID.randomUUID().toString())
                        .put("errorCode", code)
                        .put("message", "The text of an error, which is never shown."));
    }

    Answer answer(Call call, Tenant tenant) {
        List<String> path = List.of(call.path().replaceFirst("^/v1/", "").split("/", -1));
        return switch (path.get(0)) {
            case "capacities" ->
                paged(
                        call,
                        Tenant.list(tenant.json().path("capacities")).stream().map(this::capacity));
            case "domains" ->
                paged(
                        call,
                        tenant.workspaces().stream()
                                .flatMap(each -> Stream.ofNullable(each.json().get("domain")))
                                .distinct()
                                .map(domain -> named(Tenant.idOf(domain.asText()), domain.asText())));
            case "operations" -> operation(path);
            case "workspaces" ->
                path.size() == 1
                        ? paged(call, tenant.workspaces().stream().map(this::workspace))
                        : tenant.workspace(path.get(1))
                                .filter(each -> each.id().equalsIgnoreCase(path.get(1)))
                                .map(each -> inWorkspace(call, tenant, each, path.subList(2, path.size())))
                                .orElse(error(404, "WorkspaceNotFound"));
            default -> error(404, "EntityNotFound");
        };
    }

    private Answer inWorkspace(Call call, Tenant tenant, Space workspace, List<String> path) {
        if (path.size() > 2) {
            return workspace.items().stream()
                    .filter(item -> item.id().equals(path.get(1)))
                    .findFirst()
                    .map(item -> ofItem(call, tenant, item, String.join("/", path.subList(2, path.size()))))
                    .orElse(error(404, "ItemNotFound"));
        }
        return switch (String.join("/", path)) {
            case "" -> json(200, workspace(workspace));
            case "items" -> paged(call, workspace.items().stream().flatMap(this::withEndpoint));
            case "lakehouses" -> paged(call, withProperties(workspace, "Lakehouse"));
            case "mirroredDatabases" -> paged(call, withProperties(workspace, "MirroredDatabase"));
            default -> error(404, "EntityNotFound");
        };
    }

    private Answer ofItem(Call call, Tenant tenant, Artifact item, String action) {
        if (action.startsWith("relations/") && call.query("beta").equals("true")) {
            return json(200, relations(tenant, item, action.endsWith("downstream")));
        }
        if (action.equals("shortcuts")) {
            return paged(call, Tenant.list(item.json().path("shortcuts")).stream());
        }
        if (!action.equals("getDefinition") || !call.method().equals("POST")) {
            return error(404, "EntityNotFound");
        }
        if (!call.headers().contains("Content-Length")) {
            return error(411, "LengthRequired");
        }
        if (!item.json().has("definition") || !call.query("format").equals("TMSL")) {
            return error(403, "InsufficientPrivileges");
        }
        if (polls < 0) {
            return definition(item);
        }
        String id = UUID.randomUUID().toString();
        operations.put(id, new Operation(item, polls));
        return new Answer(202, "null")
                .with("x-ms-operation-id", id)
                .with("Location", OTHER_HOST + "/operations/" + id)
                .with("Retry-After", 20);
    }

    private Answer operation(List<String> path) {
        Operation operation = operations.get(path.get(1));
        if (operation == null) {
            return error(404, "OperationNotFound");
        }
        if (path.size() > 2) {
            return operation.pollsLeft < 0 ? definition(operation.model) : error(400, "OperationNotSucceeded");
        }
        operations.put(path.get(1), new Operation(operation.model, operation.pollsLeft - 1));
        JsonNode definition = operation.model.json().path("definition");
        ObjectNode state = Json.object().put("status", operation.pollsLeft > 0 ? "Running" : "Succeeded");
        if (definition.isTextual()) {
            state.put("status", "Failed").putObject("error").put("errorCode", definition.asText());
        }
        return json(200, state);
    }

    private static Answer definition(Artifact model) {
        ObjectNode answer = Json.object();
        ArrayNode parts = answer.putObject("definition").putArray("parts");
        Map.of("definition.pbism", Json.object(), "model.bim", model.json().path("definition"))
                .forEach((path, content) -> parts.addObject()
                        .put("path", path)
                        .put("payload", Base64.getEncoder().encodeToString(Json.bytes(content)))
                        .put("payloadType", "InlineBase64"));
        return json(200, answer);
    }

    private ObjectNode relations(Tenant tenant, Artifact start, boolean isDownstream) {
        List<Edge> all = edges(tenant);
        Set<String> reached = new LinkedHashSet<>(List.of(start.id()));
        Set<Edge> followed = new LinkedHashSet<>();
        for (int before = -1; before < followed.size(); ) {
            before = followed.size();
            all.stream()
                    .filter(edge -> reached.contains(isDownstream ? edge.on : edge.item))
                    .toList()
                    .forEach(edge -> {
                        followed.add(edge);
                        reached.addAll(List.of(edge.item, edge.on));
                    });
        }
        ObjectNode answer = Json.object();
        ArrayNode items = answer.putArray("items");
        tenant.items().stream()
                .flatMap(this::withEndpoint)
                .filter(item -> reached.contains(item.path("id").asText()))
                .forEach(items::add);
        ArrayNode relations = answer.putArray("relations");
        followed.forEach(edge -> relations
                .addObject()
                .put("itemId", edge.item)
                .put("dependentOnItemId", edge.on)
                .put("relationType", edge.type));
        ArrayNode workspaces = answer.putArray("workspaces");
        tenant.workspaces().stream()
                .filter(each -> items.findValuesAsText("workspaceId").contains(each.id()))
                .forEach(each -> workspaces.add(named(each.id(), each.name())));
        return answer;
    }

    private static List<Edge> edges(Tenant tenant) {
        List<Edge> edges = new ArrayList<>();
        for (Artifact item : tenant.items()) {
            if (item.hasEndpoint()) {
                edges.add(new Edge(Tenant.endpointOf(item.id()), item.id(), "CascadeDelete"));
            }
            item.json().path("reads").forEach(read -> edges.add(new Edge(item.id(), read.asText(), "Datasource")));
            item.json()
                    .path("shortcuts")
                    .findValuesAsText("itemId")
                    .forEach(target -> edges.add(new Edge(item.id(), target, "Shortcut")));
        }
        return edges;
    }

    private JsonNode capacity(JsonNode capacity) {
        String name = capacity.path("name").asText();
        return named(Tenant.idOf(name), name)
                .put("sku", capacity.path("sku").asText())
                .put("region", "West Europe")
                .put("state", capacity.path("state").asText("Active"));
    }

    private JsonNode workspace(Space workspace) {
        ObjectNode json = named(workspace.id(), workspace.name()).put("type", "Workspace");
        for (String member : List.of("capacity", "domain")) {
            if (workspace.json().has(member)) {
                json.put(member + "Id", Tenant.idOf(workspace.json().get(member).asText()));
            }
        }
        return json;
    }

    private Stream<JsonNode> withEndpoint(Artifact item) {
        JsonNode endpoint = item(item).put("id", Tenant.endpointOf(item.id())).put("type", "SQLEndpoint");
        return item.hasEndpoint() ? Stream.of(endpoint, item(item)) : Stream.of(item(item));
    }

    private Stream<JsonNode> withProperties(Space workspace, String type) {
        return workspace.items().stream()
                .filter(item -> item.type().equals(type))
                .map(item -> {
                    ObjectNode json = item(item);
                    json.putObject("properties")
                            .putObject("sqlEndpointProperties")
                            .put("connectionString", Tenant.sqlHostOf(workspace.id()))
                            .put("id", Tenant.endpointOf(item.id()))
                            .put("provisioningStatus", "Success");
                    return json;
                });
    }

    private static ObjectNode item(Artifact item) {
        return named(item.id(), item.name())
                .put("type", item.type())
                .put("workspaceId", item.workspace().id());
    }

    private static ObjectNode named(String id, String name) {
        return Json.object().put("id", id).put("displayName", name).put("description", "");
    }

    /** As in the specification's examples, the token is given escaped. */
    private Answer paged(Call call, Stream<? extends JsonNode> entries) {
        List<? extends JsonNode> all = entries.toList();
        String token = call.query("continuationToken");
        int first = token.isEmpty() ? 0 : Integer.parseInt(token.replaceFirst("^\\+/(\\d+)==$", "$1"));
        int end = Math.min(all.size(), first + page);
        ObjectNode answer = Json.object();
        answer.putArray("value").addAll(all.subList(first, end));
        if (end < all.size()) {
            String next = URLEncoder.encode("+/" + end + "==", StandardCharsets.UTF_8);
            answer.put("continuationToken", next)
                    .put("continuationUri", OTHER_HOST + call.path() + "?continuationToken=" + next);
        } else if (first > 0) {
            answer.putNull("continuationToken").putNull("continuationUri");
        }
        return json(200, answer);
    }

    private static Answer json(int status, JsonNode body) {
        return new Answer(status, Json.bytes(body)).with("Content-Type", "application/json");
    }
}
