package io.pqax.fabric.internal.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pqax.fabric.internal.api.Relations.Dependency;
import io.pqax.fabric.internal.model.SemanticModel;
import io.pqax.fabric.internal.model.Tmdl;
import io.pqax.fabric.internal.model.Tmsl;
import io.pqax.storage.internal.Uris;
import io.pqax.storage.internal.http.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the API's JSON. Unknown members and values are passed over; a missing id or list makes an answer malformed. */
final class FabricAnswers {
    /** A whole model arrives as one string. */
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Request.LONGEST_PAGE)
                    .maxTokenCount(5_000_000)
                    .build())
            .build());

    private static final Pattern URL = Pattern.compile("(?i)https?://(?:[^/?#]*@)?([^/?#]+)([^?#]*).*", Pattern.DOTALL);
    private static final Pattern QUERY = Pattern.compile("[\\w.~%=&+/,:-]+");

    private FabricAnswers() {}

    static JsonNode parse(byte[] body) {
        try {
            return MAPPER.readTree(body);
        } catch (IOException notJson) {
            throw FabricException.malformed();
        }
    }

    static <T> List<T> entries(JsonNode page, Function<JsonNode, T> reader) {
        return each(page.path("value"), reader);
    }

    /**
     * The query that asks for the next page, or nothing after the last. Only the query of {@code continuationUri} is
     * taken, because its host can be another one. It is preferred to the token, whose escaping is not documented.
     */
    static String nextQuery(JsonNode page) {
        String uri = text(page, "continuationUri");
        String query = uri.contains("?") ? uri.substring(uri.indexOf('?') + 1) : "";
        if (QUERY.matcher(query).matches()) {
            return "?" + query;
        }
        String token = text(page, "continuationToken");
        if (token.isEmpty() && !uri.isEmpty()) {
            throw FabricException.malformed();
        }
        return token.isEmpty() ? "" : "?continuationToken=" + Uris.escape(token).replace("%25", "%");
    }

    static WorkspaceInfo workspace(JsonNode json) {
        return new WorkspaceInfo(
                id(json, "id"), name(json), optionalId(json, "capacityId"), optionalId(json, "domainId"));
    }

    static FabricItem item(JsonNode json) {
        String workspaceId = optionalId(json, "workspaceId");
        return new FabricItem(id(json, "id"), workspaceId == null ? "" : workspaceId, name(json), word(json, "type"));
    }

    static Capacity capacity(JsonNode json) {
        return new Capacity(
                id(json, "id"),
                name(json),
                word(json, "sku"),
                !text(json, "state").equals("Inactive"));
    }

    static FabricDomain domain(JsonNode json) {
        return new FabricDomain(id(json, "id"), name(json));
    }

    static SqlEndpoint sqlEndpoint(JsonNode json) {
        JsonNode endpoint = json.at("/properties/sqlEndpointProperties");
        return new SqlEndpoint(id(json, "id"), optionalId(endpoint, "id"), text(endpoint, "connectionString"));
    }

    static ListedShortcut shortcut(JsonNode json) {
        String path = join(text(json, "path"), text(json, "name"));
        String type = word(json.path("target"), "type");
        // A transforming shortcut holds a table of its own making, not the bytes of its target.
        if (type.isEmpty() || json.path("isShortcutTransform").asBoolean()) {
            return new ListedShortcut(path, type, null, null);
        }
        JsonNode target = json.path("target").path(type.substring(0, 1).toLowerCase(Locale.ROOT) + type.substring(1));
        String workspaceId = optionalId(target, "workspaceId");
        String itemId = optionalId(target, "itemId");
        return workspaceId != null && itemId != null
                ? new ListedShortcut(path, type, new OneLakePath(workspaceId, itemId, join(text(target, "path"))), null)
                : new ListedShortcut(path, type, null, urlOf(type, target));
    }

    static Relations relations(JsonNode json) {
        Map<String, String> workspaces = new HashMap<>();
        json.path("workspaces").forEach(workspace -> workspaces.put(id(workspace, "id"), name(workspace)));
        List<Dependency> dependencies = each(
                json.path("relations"),
                edge -> new Dependency(id(edge, "itemId"), id(edge, "dependentOnItemId"), word(edge, "relationType")));
        return new Relations(each(json.path("items"), FabricAnswers::item), dependencies, workspaces);
    }

    static SemanticModel model(String name, JsonNode json) {
        List<byte[]> tmdl = new ArrayList<>();
        for (JsonNode part : json.at("/definition/parts")) {
            String path = text(part, "path");
            if (path.endsWith(".bim")) {
                return Tmsl.read(name, payload(part));
            }
            if (path.endsWith(".tmdl") && !path.contains("/cultures/")) {
                tmdl.add(payload(part));
            }
        }
        if (tmdl.isEmpty()) {
            throw FabricException.malformed();
        }
        return Tmdl.read(name, tmdl);
    }

    static String errorCode(JsonNode error) {
        String code = word(error, "errorCode");
        return code.isEmpty() ? "an error" : code;
    }

    /** In the form that a footprint of the target has. A user name or query, which could be a secret, is left out. */
    private static @Nullable String urlOf(String type, JsonNode target) {
        Matcher url = URL.matcher(text(target, "location"));
        if (!url.matches()) {
            return null;
        }
        String host = url.group(1).toLowerCase(Locale.ROOT);
        String path = join(
                url.group(2), text(target, "bucket"), text(target, "subpath").replaceFirst("(?s)\\?.*", ""));
        if (path.isEmpty() || !(type.equals("AdlsGen2") || type.equals("AzureBlobStorage"))) {
            return "https://" + join(host, path);
        }
        String[] containerAndFolder = (path + "/").split("/", 2);
        return "abfss://" + containerAndFolder[0] + "@" + join(host, containerAndFolder[1]);
    }

    private static byte[] payload(JsonNode part) {
        try {
            return Base64.getMimeDecoder().decode(text(part, "payload"));
        } catch (IllegalArgumentException notBase64) {
            throw FabricException.malformed();
        }
    }

    private static <T> List<T> each(JsonNode array, Function<JsonNode, T> reader) {
        if (!array.isArray()) {
            throw FabricException.malformed();
        }
        List<T> all = new ArrayList<>();
        array.forEach(element -> all.add(reader.apply(element)));
        return all;
    }

    private static String join(String... paths) {
        return String.join("/", paths).replaceAll("/+", "/").replaceAll("^/|/$", "");
    }

    private static String id(JsonNode json, String member) {
        return Guids.checked(text(json, member));
    }

    private static @Nullable String optionalId(JsonNode json, String member) {
        return Guids.isGuid(text(json, member)) ? id(json, member) : null;
    }

    private static String name(JsonNode json) {
        String name = text(json, "displayName");
        return name.isEmpty() ? id(json, "id") : name;
    }

    /** A value of one of the API's enumerations, or nothing. Obfuscation leaves these as they are. */
    private static String word(JsonNode json, String member) {
        String word = text(json, member);
        return word.matches("[\\w.]{1,80}") ? word : "";
    }

    private static String text(JsonNode json, String member) {
        return json.path(member).asText("");
    }
}
