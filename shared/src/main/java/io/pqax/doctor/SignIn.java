package io.pqax.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.internal.Json;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.internal.azure.Tokens;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;

/** Gets a token for storage, and reads from its claims why a server would turn it down. */
final class SignIn {
    private static final String SUBJECT = "sign-in";

    /** Entra writes the audience as a URL, or as the application id of Azure Storage. */
    private static final String STORAGE_AUDIENCE =
            "https://(storage\\.azure\\.com|[^/]+\\.core\\.[^/]+)/?|e406a681-f3d4-42a8-90b6-c2b029497af1";

    private SignIn() {}

    static DoctorCheck check(Storage storage) {
        JsonNode claims;
        try {
            claims = claimsOf(storage.tokens(Tokens.STORAGE_SCOPE).header());
        } catch (StorageException failure) {
            return DoctorCheck.failed(SUBJECT, failure.getMessage(), Cure.SIGN_IN);
        }
        if (claims.path("exp").asLong(Long.MAX_VALUE) < Instant.now().getEpochSecond()) {
            return DoctorCheck.failed(SUBJECT, "The token has expired.", Cure.TOKEN);
        }
        if (!claims.path("aud").isTextual()) {
            return DoctorCheck.ok(SUBJECT, "There is a token.");
        }
        if (!claims.path("aud").asText().matches(STORAGE_AUDIENCE)) {
            return DoctorCheck.failed(SUBJECT, "The token is for another audience than storage.", Cure.TOKEN);
        }
        return DoctorCheck.ok(
                SUBJECT, "There is a token for storage, as " + (claims.has("scp") ? "a person." : "an app."));
    }

    /** No claims if the token is opaque, which a token is allowed to be. */
    private static JsonNode claimsOf(String header) {
        String[] parts = header.split("\\.", -1);
        try {
            return parts.length == 3
                    ? Json.MAPPER.readTree(Base64.getUrlDecoder().decode(parts[1]))
                    : Json.object();
        } catch (IOException | IllegalArgumentException opaque) {
            return Json.object();
        }
    }
}
