package io.pqax.table.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablePropertiesTest {
    @ParameterizedTest
    @CsvSource({
        "delta.appendOnly, true, true",
        "gc.enabled, false, false",
        "owner, somebody, ''",
        "parquet.encryption.footer.key, abc, ''",
        "write.data.path, https://host/data?sig=abc, ''"
    })
    void onlySettingsKeepTheirValue(String name, String value, String recorded) {
        assertThat(TableProperties.recorded(Map.of(name, value), false)).isEqualTo(Map.of(name, recorded));
    }

    @Test
    void constraintsComeOnlyWithDataValues() {
        Map<String, String> properties = Map.of("delta.constraints.adult", "age > 17");

        assertThat(TableProperties.recorded(properties, false)).isEmpty();
        assertThat(TableProperties.recorded(properties, true)).isEqualTo(properties);
    }
}
