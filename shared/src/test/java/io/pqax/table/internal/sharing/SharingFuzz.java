package io.pqax.table.internal.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.storage.StorageException;
import io.pqax.table.ReadOptions;
import io.pqax.table.SharingProfile;
import java.io.IOException;
import java.util.Map;

/** Any answer of a sharing server gives a snapshot, counts as garbled, or is refused as past a limit. */
public final class SharingFuzz {
    private static final SharingProfile PROFILE = SharingProfile.parse(
            "{\"shareCredentialsVersion\":1,\"bearerToken\":\"tokenword\",\"endpoint\":\"https://127.0.0.1\"}"
                    .getBytes(UTF_8));

    private SharingFuzz() {}

    public static void fuzzerTestOneInput(byte[] body) {
        assertThat(ServerExplanation.ofBody(body, PROFILE)).doesNotContain("tokenword", "/", "=");
        TableAnswer answer;
        try {
            answer = new TableAnswer(body, Map.of("Delta-Table-Version", "4")::get);
        } catch (IOException garbled) {
            return;
        }
        answer.files().urls();
        answer.identity();
        try {
            SharingClient.snapshot(answer, answer.files().actions(), ReadOptions.DEFAULT);
        } catch (StorageException refused) {
            assertThat(refused.isPassing()).isFalse();
        }
    }
}
