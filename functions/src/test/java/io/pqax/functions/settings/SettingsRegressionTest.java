package io.pqax.functions.settings;

import io.pqax.fuzz.KeptInputs;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;

class SettingsRegressionTest {
    @TestFactory
    List<DynamicContainer> keptInputsGiveAResultOrAStatedError() throws IOException {
        return List.of(
                KeptInputs.of("settings", SettingsFuzz::fuzzerTestOneInput),
                KeptInputs.of("request", RequestFuzz::fuzzerTestOneInput));
    }
}
