package io.pqax.table.internal.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.table.SharingProfile;
import java.nio.charset.Charset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SharingProfileTest {
    private static final String PROFILE =
            "{\"shareCredentialsVersion\":1,\"endpoint\":\"https://host/api/\",\"bearerToken\":\"hunter2\"}";

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void profileReadsTheSameHoweverItWasSaved(String encoding) {
        String saved = "\uFEFF"
                + PROFILE.replace(",", ",\r\n").replace("hunter2", " hunter2 ").replace("endpoint", "Endpoint");

        SharingProfile profile = SharingProfile.parse(saved.getBytes(Charset.forName(encoding)));

        assertThat(profile.endpoint()).isEqualTo("https://host/api");
        assertThat(profile.authorization()).isEqualTo("Bearer hunter2");
        assertThat(profile.toString()).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '"hunter2"' | hunter2                         | not valid JSON
            hunter2     | hunter2\\r\\nHost: x            | a line break
            hunter2     | hunter2", "bearerToken": "b     | a field twice
            bearerToken | clientSecret                    | no bearerToken
            https       | http                            | Plain http is refused
            //host      | //me:hunter2@host               | of the form https://host/path
            :1          | :3                              | shareCredentialsVersion of 1 or 2
            }           | } {}                            | more after
            """)
    void faultyProfileIsRefusedWithoutItsToken(String part, String replacement, String message) {
        assertThatThrownBy(() ->
                        SharingProfile.parse(PROFILE.replace(part, replacement).getBytes(UTF_8)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
