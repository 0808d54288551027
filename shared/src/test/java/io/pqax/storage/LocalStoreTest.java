package io.pqax.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.pqax.storage.Entry.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LocalStoreTest extends StoreContract {
    @TempDir
    Path root;

    @Override
    WritableStore emptyStore() {
        return new LocalStore(root);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void danglingLinksAreLeftOutAndLoopsAreNotEntered() throws IOException {
        put("t/file", "elsewhere");
        Files.createSymbolicLink(root.resolve("t/dangling"), root.resolve("nothing"));
        Files.createSymbolicLink(root.resolve("t/self"), root.resolve("t/self"));
        Files.createSymbolicLink(root.resolve("t/up"), root);
        Files.createSymbolicLink(root.resolve("t/linked"), root.resolve("elsewhere"));

        assertThat(walk(store, "t"))
                .extracting(Entry::path, Entry::kind, Entry::size)
                .containsExactlyInAnyOrder(
                        tuple("file", Kind.FILE, 6L),
                        tuple("linked", Kind.LINKED_FILE, 9L),
                        tuple("up", Kind.SHORTCUT, 0L));
        assertThat(store.children("t")).extracting(Entry::path).containsExactly("file", "linked", "up");

        store.deleteFolder("t");
        assertThat(store.children("")).extracting(Entry::path).containsExactly("elsewhere");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkIsReadOnlyIfItStaysInTheFolder() throws IOException {
        put("t/file", "elsewhere");
        Files.createSymbolicLink(root.resolve("t/inside"), root.resolve("t/file"));
        Files.createSymbolicLink(root.resolve("t/up"), root);

        assertThat(store.at("t").read("inside")).hasSize(6);
        assertThatThrownBy(() -> store.at("t").read("up/elsewhere", 0, 1)).hasMessageContaining("symbolic link");
    }

    @Test
    void emptyFolderIsEmpty() {
        assertThat(store.children("")).isEmpty();
        assertThat(walk(store, "")).isEmpty();
    }
}
