package io.pqax.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.storage.Entry;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    @TempDir
    Path folder;

    @Test
    void aFootprintThatWasReplacedAfterItsExportIsDueAgain() throws IOException {
        LocalStore root = new LocalStore(folder);
        for (String file : List.of("top.pqax", "a/b #1/x.pqax", "a/b #1/y.pqax", "a/b #1/y.html")) {
            root.put(file, new byte[1]);
        }
        new History(root, "").markExported("top");
        new History(root, "a/b #1").markExported("x");
        assertThat(new History(root, "").unexported()).map(Entry::path).containsExactly("a/b #1/y.pqax");

        Files.setLastModifiedTime(
                root.path("top.pqax"), FileTime.from(Instant.now().plusSeconds(5)));

        assertThat(new History(root, "").unexported()).map(Entry::path).containsExactly("a/b #1/y.pqax", "top.pqax");
    }
}
