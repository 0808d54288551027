package io.pqax.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.PqaxException;
import io.pqax.advice.internal.rules.Checks;
import io.pqax.advice.internal.settings.Threshold;
import io.pqax.advice.internal.settings.Vouch;
import io.pqax.internal.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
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
            {"skew": "F2"}                               | settings.skew is not known
            {"sku": "F3"}                                | settings.sku must be one of F2, F4
            {"sku": 64}                                  | settings.sku must be text
            {"sku": "F2", "SKU": "F4"}                   | settings.SKU must be given only once
            {"thresholds": {"size": 1}}                  | settings.thresholds.size is not known
            {"thresholds": {"staleShare": 5}}            | thresholds.staleShare must be a number from 0 to 1
            {"thresholds": {"staleSize": "1,5 GB"}}      | thresholds.staleSize must be a number of bytes
            {"thresholds": {"logSize": [[1]]}}           | thresholds.logSize must be a number of bytes
            {"tables": {"t": {"mute": true}}}            | settings.tables.t.mute is not known
            {"tables": {"t": {"silence": ["vacuum"]}}}   | settings.tables.t.silence[0] must be one of reclaimable-bytes
            {"tables": {"t": {"vouch": ["all"]}}}        | settings.tables.t.vouch[0] must be one of no-shortcut
            {"accept": [{"rule": "v-order"}]}            | settings.accept[0].table is required
            {"accept": [{"rule": "v-order", "table": "t", "until": "31.3.2027"}]} | until must be a date such as
            {"directLake": "t"}                          | directLake must be a JSON array
            {"directLake": ["t"                          | not valid JSON
            {} {}                                        | not valid JSON
            ``                                           | settings must be a JSON object
            """)
    void aMistakeIsNamed(String json, String message) {
        assertThatThrownBy(() -> AdviceSettings.parse(json))
                .isInstanceOf(PqaxException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aFileAsPeopleSaveItIsRead(String charset, @TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("advice.json"), "\uFEFF{ // ours\r\n \"Sku \": \" p2\",\r\n}\r\n".getBytes(charset));
        assertThat(AdviceSettings.read(file).sku()).isEqualTo(new Sku("P2", 5_000, 3_000_000_000L, null));
    }

    @Test
    void theManualNamesEveryRuleAndThresholdAndItsExampleIsRead() throws IOException {
        String manual = Files.readString(Path.of("../docs/reference/advice.md"));
        Stream.of(
                        Stream.of(Rule.values()).map(Rule::id),
                        Checks.thresholds().stream().map(Threshold::key),
                        Stream.of(Vouch.values()).map(Vouch::id))
                .flatMap(names -> names)
                .forEach(name -> assertThat(manual).contains("`" + name + "`"));
        assertThat(AdviceSettings.parse(manual.split("```(json)?\\R", -1)[2])
                        .prices()
                        .currency())
                .isEqualTo("EUR");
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
            assertThat(AdviceSettings.of(Input.parse("settings", json)).sku()).isNotNull();
        } catch (PqaxException refusal) {
            assertThat(refusal).hasMessageStartingWith("settings");
        }
    }
}
