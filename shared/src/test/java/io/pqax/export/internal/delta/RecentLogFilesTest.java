package io.pqax.export.internal.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.delta.kernel.utils.FileStatus;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Traffic;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecentLogFilesTest {
    @TempDir
    Path temp;

    @Test
    void aCommitIsReadOnceUnlessItIsReplaced() throws IOException {
        Traffic traffic = new Traffic(1);
        LocalStore store = new LocalStore(temp, traffic);
        store.put("t/_delta_log/0.json", "old".getBytes(UTF_8));
        assertThat(listAndRead(store)).isEqualTo("old");
        long bytes = traffic.bytesRead();

        assertThat(listAndRead(store)).isEqualTo("old");
        assertThat(traffic.bytesRead()).isEqualTo(bytes).isPositive();

        store.put("t/_delta_log/0.json", "new".getBytes(UTF_8));
        Files.setLastModifiedTime(store.path("t/_delta_log/0.json"), FileTime.fromMillis(1_000));
        assertThat(listAndRead(store)).isEqualTo("new");
    }

    /** As a new export would. */
    private static String listAndRead(LocalStore store) throws IOException {
        StoreFileIO files = new StoreFileIO(store);
        FileStatus commit = files.listFrom("/t/_delta_log/0").toInMemoryList().get(0);
        try (InputStream in =
                files.newInputFile(commit.getPath(), commit.getSize()).newStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
