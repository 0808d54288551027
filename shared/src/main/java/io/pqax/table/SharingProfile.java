package io.pqax.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** A recipient's profile file. Its token shows in no text and no message. */
public final class SharingProfile {
    private static final int LONGEST = 1 << 20;

    private final String endpoint;
    private final String token;
    private final String expiresAt;

    private SharingProfile(String endpoint, String token, String expiresAt) {
        this.endpoint = endpoint;
        this.token = token;
        this.expiresAt = expiresAt;
    }

    /** Throws {@link IllegalArgumentException} with what is wrong. */
    public static SharingProfile parse(byte[] content) {
        require(content.length <= LONGEST, "is over 1 MiB, so it is probably another file");
        Map<String, String> fields = fields(content);
        require(
                fields.getOrDefault("shareCredentialsVersion", "").matches("[12](\\.0)?"),
                "needs a shareCredentialsVersion of 1 or 2");
        String token = fields.getOrDefault("bearerToken", "");
        require(
                !token.isEmpty(),
                "has no bearerToken. Profiles for OAuth are not supported: ask the provider for a token");
        require(
                token.matches("\\p{Graph}+"),
                "has a bearerToken with a space, a line break or a letter outside ASCII in it");
        String endpoint = fields.getOrDefault("endpoint", "").replaceFirst("/+$", "");
        require(
                endpoint.matches("(?i)https://[a-z0-9.-]+(:\\d{1,5})?(/[\\p{Graph}&&[^?#]]*)?"),
                "needs an endpoint of the form https://host/path. Plain http is refused, because the token would travel over it");
        String expiresAt = fields.getOrDefault("expirationTime", "");
        return new SharingProfile(
                "https" + endpoint.substring(5), token, expiresAt.matches("[\\dTZ:.+-]{10,40}") ? expiresAt : "");
    }

    /** Without a slash at its end. */
    public String endpoint() {
        return endpoint;
    }

    public String authorization() {
        return "Bearer " + token;
    }

    public String cureForRefusedToken() {
        return "The profile's token was not accepted"
                + (expiresAt.isEmpty() ? "" : " (it is good until " + expiresAt + ")")
                + ". Ask the provider for a new profile.";
    }

    @Override
    public String toString() {
        return "profile for " + endpoint;
    }

    private static Map<String, String> fields(byte[] content) {
        Map<String, String> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        try (JsonParser json = new JsonFactory().createParser(content)) {
            require(json.nextToken() == JsonToken.START_OBJECT, "is not a JSON object");
            for (String name; (name = json.nextFieldName()) != null; json.skipChildren()) {
                json.nextToken();
                String value = json.getValueAsString("").strip();
                String earlier = fields.put(name.strip(), value);
                require(
                        earlier == null || earlier.equals(value),
                        "gives a field twice, with different values, in line "
                                + json.currentLocation().getLineNr());
            }
            require(json.nextToken() == null, "has more after its JSON object");
        } catch (IOException quotesTheToken) {
            throw new IllegalArgumentException(
                    "The Delta Sharing profile is not valid JSON. Use the file as the provider gave it.");
        }
        return fields;
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException("The Delta Sharing profile " + problem + ".");
        }
    }
}
