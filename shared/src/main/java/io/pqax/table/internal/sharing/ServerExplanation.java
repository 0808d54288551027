package io.pqax.table.internal.sharing;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.table.SharingProfile;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a sharing server says about a failure, less anything that could be a path, a signed URL or a token. */
final class ServerExplanation {
    private static final int MOST_WORDS = 60;

    /** Prose, and names such as {@code delta.enableDeletionVectors}. A token is longer, or has other characters. */
    private static final Pattern HARMLESS_WORD =
            Pattern.compile("[\\p{Alpha}.,:;!?'\"`()\\[\\]_-]{1,48}|[\\w.,:()'\"-]{1,14}");

    private ServerExplanation() {}

    /** A sentence that quotes the {@code message} of an error's body; empty if it has none. */
    static String ofBody(byte[] body, SharingProfile profile) {
        try {
            return of(SharingApi.JSON.readTree(body).path("message"), profile);
        } catch (IOException notJson) {
            return "";
        }
    }

    static String of(JsonNode message, SharingProfile profile) {
        String token = profile.authorization().replaceFirst("^Bearer ", "");
        String text = message.asText("").strip();
        if (text.isEmpty()) {
            return "";
        }
        return Arrays.stream(text.split("\\s+", MOST_WORDS + 1))
                .map(word -> HARMLESS_WORD.matcher(word).matches() && !word.contains(token) ? word : "...")
                .collect(Collectors.joining(" ", "It explains: \"", "\""));
    }
}
