package io.pqax.fabric.internal.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.fabric.internal.model.SemanticModel;
import io.pqax.internal.Workers;
import io.pqax.storage.Storage;
import io.pqax.storage.internal.http.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Fabric's REST API. Every call throws a {@link FabricException} if it is refused or not answered. */
public final class FabricApi {
    public static final String ORIGIN = "https://api.fabric.microsoft.com";
    public static final String SCOPE = ORIGIN + "/.default";

    private static final int MOST_PAGES = 1_000;
    private static final int MOST_ENTRIES = 200_000;

    /** Fabric suggests 20 seconds between polls, although a definition is usually ready after one or two. */
    private static final Duration FIRST_POLL = Duration.ofMillis(500);

    private static final Duration LONGEST_POLL = Duration.ofSeconds(20);

    private final SignedHost host;

    public FabricApi(String origin, Storage storage) {
        this.host = new SignedHost(origin, "Fabric's API", storage, SCOPE);
    }

    /** Makes calls side by side, as many as the API is given at a time. */
    public <T, R> List<R> forEach(List<T> subjects, Function<T, R> call) {
        return new Workers(SignedHost.IN_FLIGHT).map(subjects, call);
    }

    public List<WorkspaceInfo> workspaces() {
        return list("/workspaces", "workspaces", FabricAnswers::workspace);
    }

    public WorkspaceInfo workspace(String id) {
        return FabricAnswers.workspace(get("/workspaces/" + Guids.checked(id), "workspace"));
    }

    public List<FabricItem> items(String workspaceId) {
        return list(pathOf(workspaceId) + "/items", "items", FabricAnswers::item);
    }

    /** Only those that the identity administers or contributes to. */
    public List<Capacity> capacities() {
        return list("/capacities", "capacities", FabricAnswers::capacity);
    }

    public List<FabricDomain> domains() {
        return list("/domains", "domains", FabricAnswers::domain);
    }

    /** The endpoints of the workspace's {@code lakehouses} or {@code mirroredDatabases}. */
    public List<SqlEndpoint> sqlEndpoints(String workspaceId, String collection) {
        return list(pathOf(workspaceId) + "/" + collection, collection, FabricAnswers::sqlEndpoint);
    }

    public List<ListedShortcut> shortcuts(FabricItem item) {
        return list(pathOf(item, "items") + "/shortcuts", "shortcuts", FabricAnswers::shortcut);
    }

    /** What depends on the item, in any workspace that the identity sees. */
    public Relations downstream(FabricItem item) {
        return FabricAnswers.relations(get(pathOf(item, "items") + "/relations/downstream?beta=true", "relations"));
    }

    public Relations upstream(FabricItem item) {
        return FabricAnswers.relations(get(pathOf(item, "items") + "/relations/upstream?beta=true", "relations"));
    }

    /** Although it is a POST, it only reads. It can also throw a {@code ModelException}. */
    public SemanticModel definition(FabricItem model) {
        Reply reply = host.send(
                "POST", "/v1" + pathOf(model, "semanticModels") + "/getDefinition?format=TMSL", "getDefinition");
        return FabricAnswers.model(
                model.name(), reply.status() == 202 ? await(reply) : FabricAnswers.parse(reply.body()));
    }

    /** Both URLs are built from the operation's id, because its Location can name another host. */
    private JsonNode await(Reply accepted) {
        String operation = "/operations/" + Guids.checked(String.valueOf(accepted.header("x-ms-operation-id")));
        for (Duration wait = FIRST_POLL; ; wait = wait.multipliedBy(2)) {
            wait = wait.compareTo(LONGEST_POLL) < 0 ? wait : LONGEST_POLL;
            host.sleep(wait);
            JsonNode state = get(operation, "operation");
            switch (state.path("status").asText("")) {
                case "Succeeded" -> {
                    return get(operation + "/result", "operation result");
                }
                case "Failed" ->
                    throw FabricException.refused("Fabric's API ended the operation with "
                            + FabricAnswers.errorCode(state.path("error")) + ".");
                default -> {}
            }
        }
    }

    private <T> List<T> list(String path, String label, Function<JsonNode, T> reader) {
        List<T> all = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        String query = "";
        while (seen.add(query) && seen.size() <= MOST_PAGES && all.size() <= MOST_ENTRIES) {
            JsonNode page = get(path + query, label);
            all.addAll(FabricAnswers.entries(page, reader));
            query = FabricAnswers.nextQuery(page);
            if (query.isEmpty()) {
                return all;
            }
        }
        throw FabricException.unavailable("Fabric's list of " + label + " did not end.");
    }

    private JsonNode get(String path, String label) {
        return FabricAnswers.parse(host.send("GET", "/v1" + path, label).body());
    }

    private static String pathOf(String workspaceId) {
        return "/workspaces/" + Guids.checked(workspaceId);
    }

    private static String pathOf(FabricItem item, String collection) {
        return pathOf(item.workspaceId()) + "/" + collection + "/" + Guids.checked(item.id());
    }
}
