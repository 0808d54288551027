package io.pqax.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.pqax.internal.Workers;
import io.pqax.storage.Entry.Kind;
import io.pqax.storage.StorageException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every store does alike. */
abstract class StoreContract {
    @TempDir
    Path scratch;

    WritableStore store;

    /** A store of a folder with nothing in it. */
    abstract WritableStore emptyStore() throws IOException;

    @BeforeEach
    void openStore() throws IOException {
        store = emptyStore();
    }

    static void assertFails(Reason reason, String words, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        StorageException.class,
                        failure -> assertThat(failure.reason()).isEqualTo(reason))
                .hasMessageContaining(words)
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    static List<Entry> walk(Store store, String folder) {
        List<Entry> entries = new ArrayList<>();
        store.walk(folder, entries::add);
        return entries;
    }

    void put(String... paths) {
        for (String path : paths) {
            store.put(path, path.getBytes(UTF_8));
        }
    }

    @Test
    void childrenAreFilesAndFoldersInOrdinalOrder() {
        put("t/b", "t/a/deep/x", "t/Z", "t/a.b", "t2/other");

        assertThat(store.children("t"))
                .extracting(Entry::path, Entry::kind, Entry::size)
                .containsExactly(
                        tuple("Z", Kind.FILE, 3L),
                        tuple("a", Kind.FOLDER, 0L),
                        tuple("a.b", Kind.FILE, 5L),
                        tuple("b", Kind.FILE, 3L));
    }

    @Test
    void walkGivesOnlyTheFilesBelowTheFolder() {
        put("t/b", "t/a/deep/x", "t2/other");

        assertThat(walk(store, "t")).extracting(Entry::path).containsExactlyInAnyOrder("b", "a/deep/x");
        assertThat(walk(store.at("t").at("a"), "")).extracting(Entry::path).containsExactly("deep/x");
    }

    @Test
    void namesThatNeedEscapingComeBackAsWritten() {
        List<String> folders = List.of("org=%40X%40", "a b+c", "q?x#y&z=1", "it's;[1]~", "a..b");
        for (String folder : folders) {
            String path = folder + "/" + folder + ".parquet";
            put(path);

            assertThat(walk(store, folder)).extracting(Entry::path).containsExactly(folder + ".parquet");
            assertThat(store.read(path)).asString(UTF_8).isEqualTo(path);
        }
        assertThat(store.children("")).extracting(Entry::path).containsExactlyInAnyOrderElementsOf(folders);
    }

    @Test
    void rangeGivesExactlyItsBytesOrIsOutOfRange() {
        put("secret0123");

        assertThat(store.read("secret0123", 6, 4)).asString(UTF_8).isEqualTo("0123");
        assertThat(store.read("secret0123", 0, 10)).hasSize(10);
        assertThat(store.read("secret0123", 3, 0)).isEmpty();
        assertFails(Reason.OUT_OF_RANGE, "shorter", () -> store.read("secret0123", 6, 5));
        assertFails(Reason.OUT_OF_RANGE, "shorter", () -> store.read("secret0123", 10, 1));
        assertFails(Reason.OUT_OF_RANGE, "shorter", () -> store.read("secret0123", -1, 1));
    }

    @Test
    void whatIsAbsentIsMissingAndNeverEmpty() {
        put("t/file");

        assertFails(Reason.MISSING, "no such", () -> store.children("secret"));
        assertFails(Reason.MISSING, "no such", () -> walk(store, "secret"));
        assertFails(Reason.MISSING, "no such", () -> store.children("t/file"));
        assertFails(Reason.MISSING, "no such", () -> store.read("secret"));
        assertFails(Reason.MISSING, "no such", () -> store.read("secret", 0, 1));
        assertFails(Reason.MISSING, "no such", () -> store.describe("secret"));
        assertFails(Reason.MISSING, "no such", () -> store.describe("t"));
        assertFails(Reason.MISSING, "no such", () -> store.download("secret", scratch.resolve("copy")));
    }

    @Test
    void pathThatClimbsOutIsRefused() {
        put("secret", "t/file");

        for (String path : List.of("../secret", "a/../../secret", "/secret", "..\\secret")) {
            assertFails(Reason.FAILED, "out of the folder", () -> store.at("t").read(path));
            assertFails(Reason.FAILED, "out of the folder", () -> store.at("t").put(path, new byte[1]));
        }
    }

    @Test
    void describeAgreesWithTheListingAndSeesAReplacement() throws InterruptedException {
        store.put("t/file", new byte[0]);
        Entry first = store.describe("t/file");
        assertThat(store.children("t")).containsExactly(first);
        assertThat(store.read("t/file")).isEmpty();
        assertThat(first.modifiedAt()).isBetween(System.currentTimeMillis() - 60_000, System.currentTimeMillis());

        // A disk's clock ticks only every few milliseconds.
        Thread.sleep(20);
        store.put("t/file", new byte[0]);

        assertThat(store.describe("t/file").version()).isNotEqualTo(first.version());
    }

    @Test
    void ofRacingPutsExactlyOneCreatesTheFile() {
        List<Integer> racers = IntStream.range(0, 8).boxed().toList();

        List<Boolean> won =
                new Workers(8).map(racers, racer -> store.putIfAbsent("log/0.json", new byte[] {racer.byteValue()}));

        assertThat(won).containsOnlyOnce(true);
        assertThat(store.read("log/0.json")).containsExactly(won.indexOf(true));
        assertThat(store.children("log")).hasSize(1);
    }

    @Test
    void largeFileGoesUpOnceAndComesDownWhole() throws IOException {
        byte[] content = new byte[(8 << 20) + 5];
        new Random(1).nextBytes(content);
        Path original = Files.write(scratch.resolve("original"), content);
        Path copy = Files.writeString(scratch.resolve("copy"), "to be replaced");

        assertThat(store.uploadIfAbsent("big", original)).isTrue();
        assertThat(store.uploadIfAbsent("big", original)).isFalse();
        store.download("big", copy);

        assertThat(Files.mismatch(original, copy)).isEqualTo(-1);
        assertThat(Arrays.mismatch(store.read("big"), content)).isEqualTo(-1);
    }

    @Test
    void deletingSparesNeighboursAndCanBeRepeated() {
        put("run/a", "run/deep/b", "run2/c", "run2/d");

        for (int time = 0; time < 2; time++) {
            store.deleteFolder("run");
            store.delete("run2/c");
        }

        assertThat(walk(store, "")).extracting(Entry::path).containsExactly("run2/d");
        assertFails(Reason.MISSING, "no such", () -> store.children("run"));
    }
}
