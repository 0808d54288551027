package io.pqax.fabric.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.fabric.server.Tenant.Artifact;
import io.pqax.fabric.server.Tenant.Space;
import io.pqax.internal.Json;
import io.pqax.storage.DfsServer;
import io.pqax.storage.LoopbackServer.Answer;
import io.pqax.storage.LoopbackServer.Call;
import io.pqax.storage.internal.azure.Address;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gives a {@link DfsServer} OneLake's ways: folders by id as well as by name, and listings that tell the ids. */
record OneLakeFront(DfsServer files) {
    private static final String GUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    static Answer error(int status, String code) {
        return new Answer(status, "{\"error\":{\"code\":\"" + code + "\",\"message\":\"Never shown.\"}}")
                .with("x-ms-error-code", code);
    }

    Answer answer(Call call, Tenant tenant) throws IOException {
        String[] path = (call.path() + "/").substring(1).split("/", 2);
        if (path[0].isEmpty()) {
            return call.query("comp").equals("list") ? workspaceIds(tenant) : files.answer(call);
        }
        Optional<Space> found = tenant.workspace(path[0]);
        if (found.isEmpty()) {
            return error(404, "WorkspaceNotFound");
        }
        Space workspace = found.get();
        String inPath = path[1].replaceFirst("/+$", "");
        String subject = inPath.isEmpty() ? call.query("directory") : inPath;
        if (subject.isEmpty()
                && call.query("comp").equals("list")
                && call.query("prefix").isEmpty()) {
            return itemIds(workspace);
        }
        boolean isById = path[0].matches(GUID);
        String item = subject.split("/", 2)[0];
        if (!item.isEmpty() && item.matches(GUID) != isById) {
            return error(400, "FriendlyNameSupportDisabled");
        }
        if (!isById) {
            return files.answer(call);
        }
        String uri = call.uri().replaceFirst("^/[^/?]+", "/" + Address.escape(workspace.name()));
        for (Artifact each : workspace.items()) {
            uri = uri.replace(each.id(), Address.escape(each.folder()));
        }
        Answer answer = files.answer(new Call(call.method(), uri, call.headers(), call.body()));
        boolean isListing = answer.status == 200 && !call.query("resource").isEmpty();
        return isListing ? answer.withBody(byId(workspace, answer.body)) : answer;
    }

    private static byte[] byId(Space workspace, byte[] listing) throws IOException {
        JsonNode json = Json.MAPPER.readTree(listing);
        for (JsonNode entry : json.path("paths")) {
            String name = entry.path("name").asText();
            workspace.items().stream()
                    .filter(item -> (name + "/").startsWith(item.folder() + "/"))
                    .forEach(item -> ((ObjectNode) entry)
                            .put(
                                    "name",
                                    item.id() + name.substring(item.folder().length())));
        }
        return Json.bytes(json);
    }

    private static Answer workspaceIds(Tenant tenant) {
        return xml(
                "Containers",
                tenant.workspaces().stream()
                        .map(each -> entry("Container", each.name(), "WorkspaceObjectId", each.id()))
                        .collect(Collectors.joining()));
    }

    private static Answer itemIds(Space workspace) {
        return xml(
                "Blobs",
                workspace.items().stream()
                        .filter(item -> !item.type().equals("SemanticModel"))
                        .map(item -> entry("BlobPrefix", item.folder() + "/", "ArtifactId", item.id()))
                        .collect(Collectors.joining()));
    }

    private static String entry(String element, String name, String idElement, String id) {
        return "<%s><Name>%s</Name><Properties /><Metadata><%s>%s</%3$s></Metadata></%1$s>"
                .formatted(element, name.replace("&", "&amp;").replace("<", "&lt;"), idElement, id);
    }

    private static Answer xml(String list, String entries) {
        String body = "\uFEFF<?xml version=\"1.0\" encoding=\"utf-8\"?><EnumerationResults><%s>%s</%1$s><NextMarker />"
                + "</EnumerationResults>";
        return new Answer(200, body.formatted(list, entries)).with("Content-Type", "application/xml");
    }
}
