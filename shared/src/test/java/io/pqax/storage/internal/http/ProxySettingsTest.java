package io.pqax.storage.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.http.ProxyOptions;
import io.pqax.PqaxException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProxySettingsTest {
    @ParameterizedTest
    @CsvSource({
        "http://proxy.example:3128, proxy.example:3128, ,",
        "' proxy.example:8080 ', proxy.example:8080, ,",
        "HTTP://proxy.example/, proxy.example:80, ,",
        "http://corp%5Cann:p%40s:s@proxy.example:1, proxy.example:1, corp\\ann, p@s:s"
    })
    void theVariableIsReadAsPeopleWriteIt(String url, String address, String user, String password) {
        ProxyOptions proxy = ProxySettings.of(Map.of("https_proxy", url)).proxy();

        assertThat(proxy.getAddress().getHostString() + ":" + proxy.getAddress().getPort())
                .isEqualTo(address);
        assertThat(proxy.getUsername()).isEqualTo(user);
        assertThat(proxy.getPassword()).isEqualTo(password);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "socks5://a:hunter2@proxy:1",
                "https://hunter2@proxy",
                "http://hunter2@proxy:99999",
                "http://a:hunter2@"
            })
    void anyOtherFormIsRefusedAndNotQuoted(String url) {
        assertThatThrownBy(() -> ProxySettings.of(Map.of("HTTPS_PROXY", url)))
                .isInstanceOf(PqaxException.class)
                .hasMessageContaining("HTTPS_PROXY must be")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "'', lake.example, true",
        "'', 127.0.0.1, false",
        "'', LOCALHOST, false",
        "*, lake.example, false",
        "'a.test, .EXAMPLE', lake.example, false",
        "*.example, a.lake.example, false",
        "lake.example:443, lake.example, false",
        "ake.example, lake.example, true"
    })
    void exemptHostsAndThisMachineAreReachedDirectly(String exempt, String host, boolean isProxied) {
        assertThat(ProxySettings.of(Map.of("HTTPS_PROXY", "proxy:1", "no_proxy", exempt))
                        .appliesTo(host))
                .isEqualTo(isProxied);
    }

    @Test
    void withoutASettingThereIsNoProxy() {
        assertThat(ProxySettings.of(Map.of("HTTPS_PROXY", " ")).appliesTo("lake.example"))
                .isFalse();
    }
}
