package io.pqax.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.pqax.internal.Workers;
import io.pqax.storage.Entry.Kind;
import io.pqax.storage.StorageException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DfsStoreTest extends StoreContract {
    private static final RetryPolicy QUICK =
            new RetryPolicy(15, Duration.ofMillis(20), Duration.ofSeconds(30), Duration.ofSeconds(60));

    @TempDir
    Path root;

    private final List<String> log = new CopyOnWriteArrayList<>();
    private final Traffic traffic = new Traffic(8, log::add, QUICK);
    private final Storage storage = new Storage(() -> DfsServer.credential(DfsServer.TOKEN), traffic);
    private DfsServer server;

    @Override
    WritableStore emptyStore() throws IOException {
        Files.createDirectories(root.resolve("My space/Sales.Lakehouse"));
        server = new DfsServer(root).set("page", 2).set("empty_pages", true);
        return storage.open(server.endpoint() + "/My space/Sales.Lakehouse");
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void missingDeniedAndEmptyAreThreeAnswers() {
        server.set("deny", "secret");

        assertThat(store.children("")).isEmpty();
        assertFails(Reason.MISSING, "404 PathNotFound", () -> store.children("absent"));
        assertFails(Reason.DENIED, "Viewer is not enough", () -> store.children("secret"));
        assertFails(Reason.DENIED, "Storage Blob Data Reader", () -> store.read("secret", 0, 1));
        assertFails(Reason.DENIED, "Storage Blob Data Contributor", () -> store.putIfAbsent("secret", new byte[1]));
        assertFails(
                Reason.MISSING,
                "no such container",
                () -> storage.open(server.endpoint() + "/absent").children(""));
    }

    @Test
    void shortcutIsMarkedAndNotEntered() {
        put("t/own", "t/link/theirs", "t/link2/ours");
        server.set("shortcuts", "/link$");

        assertThat(walk(store, "t"))
                .extracting(Entry::path, Entry::kind)
                .containsExactlyInAnyOrder(
                        tuple("own", Kind.FILE), tuple("link", Kind.SHORTCUT), tuple("link2/ours", Kind.FILE));
        assertThat(store.children("t")).extracting(Entry::kind).containsExactly(Kind.SHORTCUT, Kind.FOLDER, Kind.FILE);
    }

    @Test
    void containersAreListedAcrossPages() throws IOException {
        Files.createDirectories(root.resolve("b"));
        Files.createDirectories(root.resolve("a"));

        assertThat(storage.containers(server.endpoint())).containsExactly("My space", "a", "b");
    }

    @Test
    void faultsChangeNoResultAndLostAcknowledgementsCountAsCreated() {
        server.set("faults", 0.3);
        List<String> names = new ArrayList<>();
        for (int number = 0; number < 40; number++) {
            names.add("file" + number);
        }

        List<Boolean> created = new Workers(8).map(names, name -> store.putIfAbsent(name, name.getBytes(UTF_8)));
        List<String> read = new Workers(8).map(names, name -> new String(store.read(name, 0, name.length()), UTF_8));

        assertThat(created).containsOnly(true);
        assertThat(read).isEqualTo(names);
        assertThat(walk(store, "")).extracting(Entry::path).containsExactlyInAnyOrderElementsOf(names);
        assertThat(server.takeCounts().get("faults")).isGreaterThan(20);
    }

    @Test
    void countsAreTheServersAndTheCeilingHolds() {
        put("file");
        server.set("latency", 5).takeCounts();
        Traffic own = traffic.separateCounts();
        Store counted = storage.counting(own).open(store.location());

        new Workers(32).forEach(100, index -> counted.read("file", 1, 3));
        counted.children("");

        Map<String, Long> counts = server.takeCounts();
        assertThat(own.requests()).isEqualTo(102).isEqualTo(counts.get("requests"));
        assertThat(own.bytesRead()).isEqualTo(counts.get("bytes"));
        assertThat(counts.get("peak")).isBetween(2L, 8L);
    }

    @Test
    void requestLogHoldsNoPartitionValueOrToken() {
        put("Year=secret/part-1.parquet");
        store.children("Year=secret");
        store.read("Year=secret/part-1.parquet", 0, 4);

        assertThat(String.join("\n", log))
                .contains("GET 127.0.0.1 part-1.parquet -> 206, 4 bytes")
                .doesNotContain("secret", DfsServer.TOKEN);
    }
}
