package io.pqax.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * Replays a fuzz target's seeds and past findings, without the fuzzer. They are the module's files in
 * {@code src/test/resources/fuzz/<target>}. conformance/checks/test_fuzz.py runs the fuzzer.
 */
public final class KeptInputs {
    private KeptInputs() {}

    public static DynamicContainer of(String name, ThrowingConsumer<byte[]> target) throws IOException {
        try (Stream<Path> folder = Files.list(Path.of("src/test/resources/fuzz", name))) {
            List<Path> inputs = folder.sorted().toList();
            assertThat(inputs).isNotEmpty();
            return DynamicContainer.dynamicContainer(
                    name,
                    inputs.stream()
                            .map(input -> dynamicTest(
                                    input.getFileName().toString(), () -> target.accept(Files.readAllBytes(input)))));
        }
    }
}
