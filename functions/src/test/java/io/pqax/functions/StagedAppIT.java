package io.pqax.functions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pqax.functions.host.AppFunction;
import io.pqax.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** Checks the folder that gets deployed. */
class StagedAppIT {
    private static final Path STAGED = Path.of("target/azure-functions/pqax");

    /** With a wrong path, the plugin silently stages a default. */
    @Test
    void theStagedHostJsonIsOurs() {
        assertThat(STAGED.resolve("host.json")).hasSameTextualContentAs(Path.of("../host.json"));
    }

    @Test
    void everyFunctionIsStagedWithItsEntryPointAndOneTrigger() throws IOException {
        assertThat(filesIn(STAGED))
                .filteredOn(folder -> Files.exists(folder.resolve("function.json")))
                .map(folder -> folder.getFileName().toString())
                .containsExactlyInAnyOrderElementsOf(
                        AppFunction.ALL.stream().map(AppFunction::name).toList());
        for (AppFunction function : AppFunction.ALL) {
            Path folder = STAGED.resolve(function.name());
            JsonNode staged = Json.read(Files.readString(folder.resolve("function.json")), JsonNode.class);
            assertThat(folder.resolve(staged.get("scriptFile").asText())).exists();
            assertThat(staged.get("entryPoint").asText())
                    .isEqualTo(function.method().getDeclaringClass().getName() + "."
                            + function.method().getName());
            assertThat(staged.get("bindings").findValuesAsText("type"))
                    .filteredOn(type -> type.endsWith("Trigger"))
                    .hasSize(1);
        }
    }

    /** Flex Consumption runs no blob trigger that polls. */
    @Test
    void theBlobTriggerIsStagedWithItsEventGridSource() throws IOException {
        JsonNode staged = Json.read(Files.readString(STAGED.resolve("FootprintLanded/function.json")), JsonNode.class);
        assertThat(staged.findValuesAsText("type")).contains("blobTrigger");
        assertThat(staged.findValuesAsText("source")).containsExactly("EventGrid");
        assertThat(staged.findValuesAsText("connection")).containsExactly("AzureWebJobsStorage");
    }

    /** The worker loads the jars in no set order. Only Parquet's two copies of one library, byte for byte, are safe. */
    @Test
    void noClassIsInTwoJars() throws IOException {
        Map<String, Long> checksums = new HashMap<>();
        Set<String> clashes = new TreeSet<>();
        for (Path jar : filesIn(STAGED.resolve("lib"))) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    String name = entry.getName();
                    boolean isClass = name.endsWith(".class") && !name.endsWith("module-info.class");
                    Long earlier = isClass ? checksums.put(name, entry.getCrc()) : null;
                    if (earlier != null && !(name.startsWith("shaded/parquet/") && earlier == entry.getCrc())) {
                        clashes.add(jar.getFileName().toString());
                    }
                }
            }
        }
        assertThat(clashes).isEmpty();
        assertThat(checksums.get("io/pqax/collect/Collector.class")).isNotNull();
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
