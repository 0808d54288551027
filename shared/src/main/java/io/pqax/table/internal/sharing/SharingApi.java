package io.pqax.table.internal.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pqax.internal.Memory;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.Uris;
import io.pqax.storage.internal.http.Reply;
import io.pqax.storage.internal.http.Request;
import io.pqax.table.SharingProfile;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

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
    private static final int LONGEST_PAGE = 1 << 30;

    /** An answer is in memory together with what is parsed from it. */
    private static final int LONGEST_UNPAGED_ANSWER = (int) Math.min(LONGEST_PAGE, Memory.HEAP / 4);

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
        if (!refreshToken.isEmpty()) {
            first.put("refreshToken", refreshToken);
        }
        // The protocol's reference server refuses a query with maxFiles if the table has deletion vectors, column
        // mapping or V2 checkpoints. So pages are asked for only when the whole answer could not be taken in.
        try {
            return query(table, first, JSON.createObjectNode(), LONGEST_UNPAGED_ANSWER);
        } catch (StorageException failure) {
            if (failure.reason() != Reason.FAILED || failure.status() != 0) {
                throw failure;
            }
            return query(table, first, JSON.createObjectNode().put("maxFiles", FILES_A_PAGE), LONGEST_PAGE);
        }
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

    /** @param paging members for the body of every request. A server may send pages without being asked. */
    private TableAnswer query(SharedTable table, ObjectNode first, ObjectNode paging, int longestAnswer) {
        Function<ObjectNode, TableAnswer> fetch = body -> ask(request("POST", table, "query")
                .with("Content-Type", "application/json; charset=utf-8")
                .withBody(paging.deepCopy().setAll(body).toString().getBytes(UTF_8))
                .allowing(longestAnswer));
        TableAnswer whole = fetch.apply(first);
        Set<String> seen = new HashSet<>();
        for (String token = whole.token("nextPageToken"); !token.isEmpty(); ) {
            requireNew(token, seen);
            TableAnswer page = fetch.apply(JSON.createObjectNode().put("pageToken", token));
            whole.append(page);
            token = page.token("nextPageToken");
        }
        return whole;
    }

    private Request request(String method, SharedTable table, String action) {
        String url = url("shares", table.share(), "schemas", table.schema(), "tables", table.name(), action);
        return Request.of(method, url, action + " " + table.name());
    }

    /** The delta format tells more. An old server ignores the wish for it, but some refuse it. */
    private TableAnswer ask(Request request) {
        try {
            return send(request.with(CAPABILITIES, DELTA_FORMAT), this::tableAnswer);
        } catch (StorageException refusal) {
            if (refusal.status() != 400) {
                throw refusal;
            }
            try {
                return send(request, this::tableAnswer);
            } catch (StorageException plainRefusal) {
                // A second refusal only asks for the delta format. The first says why that was not given.
                throw plainRefusal.status() == 400 ? refusal : plainRefusal;
            }
        }
    }

    private TableAnswer tableAnswer(Reply reply) throws IOException {
        TableAnswer answer = new TableAnswer(successful(reply).body(), reply::header);
        if (answer.hasFailed()) {
            String message = "The sharing server failed while it answered. "
                    + ServerExplanation.of(answer.errorMessage(), profile);
            throw new StorageException(Reason.FAILED, message.strip(), reply.status(), "");
        }
        return answer;
    }

    private <T> T send(Request request, Reply.Reader<T> reader) {
        return traffic.send(request.with("Authorization", profile.authorization()), reader);
    }

    private Reply successful(Reply reply) {
        if (reply.isSuccess()) {
            return reply;
        }
        String cure = switch (reply.status()) {
            case 401 -> profile.cureForRefusedToken();
            case 403 -> "The provider has not granted this to the recipient, or does not allow this network.";
            case 404 -> "It is not shared any more, or the profile's endpoint is wrong.";
            default -> "";
        };
        throw reply.failure((cure + " " + ServerExplanation.ofBody(reply.body(), profile)).strip());
    }

    private static void requireNew(String pageToken, Set<String> seen) {
        if (!seen.add(pageToken)) {
            throw new StorageException(Reason.FAILED, "The sharing server's pages go round in circles.");
        }
    }
}
