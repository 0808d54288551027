package io.pqax.table.internal.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.Uris;
import io.pqax.storage.internal.http.Reply;
import io.pqax.storage.internal.http.Request;
import io.pqax.table.SharingProfile;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The requests of the Delta Sharing protocol. They alone carry the token, and go only to the profile's endpoint. */
record SharingApi(SharingProfile profile, Traffic traffic) {
    /** Statistics can hold NaN. */
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    static final String CAPABILITIES = "delta-sharing-capabilities";

    /** No row is read, so no feature that changes how rows are read stands in the way. */
    private static final String DELTA_FORMAT = "responseformat=delta;includeendstreamaction=true;readerfeatures="
            + "deletionvectors,columnmapping,timestampntz,typewidening,varianttype,variantshredding,v2checkpoint";

    private static final int FILES_A_PAGE = 10_000;

    /** A server may ignore the page size, and send every file at once. */
    private static final int LONGEST_QUERY_ANSWER = 1 << 30;

    /** The names in a list such as {@code shares} or {@code shares, s, schemas}, in ordinal order. */
    List<String> names(String... path) {
        Set<String> names = new TreeSet<>();
        Set<String> seen = new HashSet<>();
        String token = "";
        do {
            requireNew(token, seen);
            String url = url(path) + (token.isEmpty() ? "" : "?pageToken=" + Uris.escape(token));
            JsonNode page = send(
                    Request.of("GET", url, "list " + path[path.length - 1]),
                    reply -> JSON.readValue(successful(reply).body(), ObjectNode.class));
            page.path("items").forEach(item -> names.add(item.path("name").asText("")));
            token = page.path("nextPageToken").asText("");
        } while (!token.isEmpty());
        return List.copyOf(names);
    }

    TableAnswer metadata(SharedTable table) {
        return ask(request("GET", table, "metadata"));
    }

    /** Every live file: of the version that a refresh token stands for, or of the newest if it is empty. */
    TableAnswer query(SharedTable table, String refreshToken) {
        ObjectNode first = JSON.createObjectNode().put("includeRefreshToken", true);
        TableAnswer whole = queryPage(table, refreshToken.isEmpty() ? first : first.put("refreshToken", refreshToken));
        Set<String> seen = new HashSet<>();
        for (String token = whole.token("nextPageToken"); !token.isEmpty(); ) {
            requireNew(token, seen);
            TableAnswer page = queryPage(table, JSON.createObjectNode().put("pageToken", token));
            whole.append(page);
            token = page.token("nextPageToken");
        }
        return whole;
    }

    String url(String... names) {
        StringBuilder url = new StringBuilder(profile.endpoint());
        for (String name : names) {
            if (name.equals("..")) {
                throw new StorageException(
                        Reason.FAILED, "The name '..' would lead out of the share, so it was not followed.");
            }
            url.append('/').append(Uris.escape(name));
        }
        return url.toString();
    }

    private TableAnswer queryPage(SharedTable table, ObjectNode body) {
        return ask(request("POST", table, "query")
                .with("Content-Type", "application/json; charset=utf-8")
                .withBody(body.put("maxFiles", FILES_A_PAGE).toString().getBytes(UTF_8))
                .allowing(LONGEST_QUERY_ANSWER));
    }

    private Request request(String method, SharedTable table, String action) {
        String url = url("shares", table.share(), "schemas", table.schema(), "tables", table.name(), action);
        return Request.of(method, url, action + " " + table.name());
    }

    /** The delta format tells more. An old server ignores the wish for it, but some refuse it. */
    private TableAnswer ask(Request request) {
        Optional<TableAnswer> answer = send(
                request.with(CAPABILITIES, DELTA_FORMAT),
                reply -> reply.status() == 400 ? Optional.empty() : Optional.of(new TableAnswer(successful(reply))));
        return answer.orElseGet(() -> send(request, reply -> new TableAnswer(successful(reply))));
    }

    private <T> T send(Request request, Reply.Reader<T> reader) {
        return traffic.send(request.with("Authorization", profile.authorization()), reader);
    }

    private Reply successful(Reply reply) {
        if (reply.isSuccess()) {
            return reply;
        }
        throw reply.failure(
                switch (reply.status()) {
                    case 401 -> profile.cureForRefusedToken();
                    case 403 -> "The provider has not granted this to the recipient, or does not allow this network.";
                    case 404 -> "It is not shared any more, or the profile's endpoint is wrong.";
                    default -> "";
                });
    }

    private static void requireNew(String pageToken, Set<String> seen) {
        if (!seen.add(pageToken)) {
            throw new StorageException(Reason.FAILED, "The sharing server's pages go round in circles.");
        }
    }
}
