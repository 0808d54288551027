package io.pqax.storage.internal.azure;

import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import io.pqax.storage.Traffic;
import io.pqax.storage.internal.http.Reply;
import io.pqax.storage.internal.http.Request;
import java.util.Optional;

/** Signs requests to Azure, and turns refusals into exceptions that say what to do. */
record AzureClient(Tokens tokens, Traffic traffic) {
    /** Old enough for OneLake and Azurite, and it has all that is used here. */
    private static final String API_VERSION = "2023-11-03";

    /** A token that expires twice within one request is not worth a third. */
    private static final int RENEWALS = 2;

    /** {@code reader} gets successful answers only. The token goes to no host but that of {@code address}. */
    <T> T send(Address address, Request request, Reply.Reader<T> reader) {
        boolean isWrite = !request.method().equals("GET") && !request.method().equals("HEAD");
        if (!isBelow(request.url(), address.endpoint()) && !isBelow(request.url(), address.blobEndpoint())) {
            throw new StorageException(
                    Reason.FAILED, "A request to another host than " + address.host() + " was refused.");
        }
        Request versioned = request.with("x-ms-version", API_VERSION);
        for (int renewals = 0; ; renewals++) {
            String token = tokens.header();
            boolean mayRenew = renewals < RENEWALS;
            Optional<T> result = traffic.send(versioned.with("Authorization", token), reply -> {
                if (reply.isSuccess()) {
                    tokens.accepted();
                    return Optional.of(reader.read(reply));
                }
                if (mayRenew && Diagnosis.rejectsToken(reply) && tokens.renew(token)) {
                    return Optional.empty();
                }
                throw reply.failure(Diagnosis.of(reply, address, isWrite));
            });
            if (result.isPresent()) {
                return result.get();
            }
        }
    }

    private static boolean isBelow(String url, String endpoint) {
        return url.startsWith(endpoint)
                && (url.startsWith("/", endpoint.length()) || url.startsWith("?", endpoint.length()));
    }
}
