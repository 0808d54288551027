package io.pqax.export.internal.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.export.ExportFormat;
import io.pqax.export.ExportOptions;
import io.pqax.export.Exported;
import io.pqax.export.Exporter;
import io.pqax.export.LayoutException;
import io.pqax.export.ReadBack;
import io.pqax.export.SmallFootprint;
import io.pqax.export.WatchedStore;
import io.pqax.storage.LocalStore;
import io.pqax.storage.WritableStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForbiddenProtocolTest {
    private static final ExportOptions DELTA = ExportOptions.of(ExportFormat.DELTA);

    @TempDir
    Path temp;

    private LocalStore store;

    @BeforeEach
    void exportOneFootprintAndMakeUpkeepDue() {
        store = new LocalStore(temp.resolve("out"));
        new Exporter(store, DELTA).export(SmallFootprint.named("first", temp).file());
        DeltaUpkeepTest.setProperty(
                new ReadBack(store.path(""), ExportFormat.DELTA), "files", "delta.checkpointInterval", "1");
        store.put("files/stray.parquet", new byte[1]);
    }

    private Exporter inAMonth(WritableStore into) {
        return new Exporter(into, DELTA, new UpkeepPolicy(2, 12, Clock.offset(Clock.systemUTC(), Duration.ofDays(31))));
    }

    private void commitFeature(long version, String feature) {
        String readers = feature.startsWith("catalog") ? "\"" + feature + "\"" : "";
        String protocol = """
                {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":[%s],"writerFeatures":["%s"]}}
                """.formatted(readers, feature);
        store.put("files/_delta_log/%020d.json".formatted(version), protocol.getBytes(UTF_8));
    }

    private List<Path> everyFile() throws IOException {
        try (Stream<Path> files = Files.walk(store.path(""))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"catalogManaged", "catalogOwned-preview", "redirectWriterOnly-preview", "fromTheFuture"})
    void nothingIsWrittenOrDeletedInAnyTable(String feature) throws IOException {
        commitFeature(2, feature);
        List<Path> before = everyFile();

        assertThatThrownBy(() -> inAMonth(store)
                        .export(SmallFootprint.named("second", temp).file()))
                .isInstanceOf(LayoutException.class)
                .hasMessageStartingWith("files ")
                .hasMessageEndingWith("Export into another folder.");
        assertThat(everyFile()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"appendOnly, false", "checkpointProtection, true"})
    void protectedCheckpointsKeepTheOldLog(String feature, boolean isKept) {
        commitFeature(2, feature);

        inAMonth(store).export(SmallFootprint.named("second", temp).file());

        assertThat(Files.exists(store.path("files/_delta_log/%020d.json".formatted(0))))
                .isEqualTo(isKept);
    }

    @Test
    void aFeatureThatArrivesDuringTheUpkeepStopsIt() {
        WritableStore racing = WatchedStore.of(store, (arguments, write) -> {
            if (arguments[1] instanceof byte[] commit && new String(commit, UTF_8).contains("\"remove\"")) {
                commitFeature(3, "redirectWriterOnly-preview");
            }
            return write.call();
        });

        Exported result =
                inAMonth(racing).export(SmallFootprint.named("second", temp).file());

        assertThat(result.warnings()).hasSize(2).allMatch(warning -> warning.contains("redirects its writers"));
        assertThat(store.path("files/stray.parquet")).exists();
        assertThat(store.path("files/_delta_log/_last_checkpoint")).doesNotExist();
    }
}
