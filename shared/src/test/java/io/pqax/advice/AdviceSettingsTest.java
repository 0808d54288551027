package io.pqax.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.advice.internal.settings.SettingsParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AdviceSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"skew": "F2"}                               | Unknown key in the top level of the advice settings: "skew"
            {"sku": "F3"}                                | Unknown SKU: "F3". Use one of F2, F4
            {"sku": 64}                                  | sku must be a name
            {"sku": "F2", "SKU": "F4"}                   | "SKU" must be given only once
            {"thresholds": {"size": 1}}                  | key in thresholds of the advice settings: "size"
            {"thresholds": {"staleShare": 5}}            | thresholds.staleShare must be a number from 0 to 1
            {"thresholds": {"staleSize": "1,5 GB"}}      | thresholds.staleSize must be a number of bytes
            {"thresholds": {"logSize": [[1]]}}           | thresholds.logSize must be a number of bytes
            {"tables": {"t": {"mute": true}}}            | key in tables."t" of the advice settings: "mute"
            {"tables": {"t": {"silence": ["vacuum"]}}}   | Unknown rule in tables."t".silence: "vacuum"
            {"directLake": "t"}                          | directLake must be a list
            {"directLake": ["t"                          | not valid JSON at line 1
            {} {}                                        | go on after their closing brace
            ``                                           | the top level must be an object
            """)
    void aMistakeIsNamed(String json, String message) {
        assertThatThrownBy(() -> AdviceSettings.parse(json))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aFileAsPeopleSaveItIsRead(String charset, @TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("advice.json"), "\uFEFF{ // ours\r\n \"Sku \": \" p2\",\r\n}\r\n".getBytes(charset));
        assertThat(AdviceSettings.read(file).sku()).isEqualTo(new Sku("P2", 5_000, 3_000_000_000L));
    }

    @Test
    void anOversizedFileIsRefused() {
        assertThatThrownBy(() -> AdviceSettings.parse(" ".repeat(1 << 20) + "{}"))
                .hasMessageContaining("limit of 1 MiB");
    }

    @Property(seed = "1", tries = 500)
    void damagedSettingsAreReadOrRefusedClearly(@ForAll @IntRange(max = 200) int position, @ForAll byte replacement) {
        byte[] json =
                "{\"sku\":\"F2\",\"directLake\":[\"a\"],\"thresholds\":{\"logSize\":\"1m\"},\"tables\":{\"t\":{\"silence\":true}}}"
                        .getBytes(UTF_8);
        json[position % json.length] = replacement;
        try {
            assertThat(SettingsParser.parse(json).sku()).isNotNull();
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageMatching("(?s).*(advice settings|Unknown).*");
        }
    }
}
