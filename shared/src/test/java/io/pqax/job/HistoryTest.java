package io.pqax.job;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.storage.Entry;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    @TempDir
    Path folder;

    @Test
    void aHistoryHoldsExactlyItsOwnNightsHoweverItIsRenamed() {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            LocalStore root = new LocalStore(folder.resolve("seed" + seed));
            List<String> ids = new ArrayList<>();
            History current = new History(root, "name0");
            Set<String> left = new HashSet<>();
            for (long time = 10; time < 200; time += 10) {
                History next = new History(root, "name" + random.nextInt(6));
                if (!next.equals(current) && !left.contains(next.folder())) {
                    next.continueFrom(current, time);
                    // Another workspace takes over the old name, or it stays free for a rename back.
                    if (random.nextBoolean()) {
                        land(current, "stranger", time + 1);
                        left.add(current.folder());
                    }
                    current = next;
                }
                land(current, "night" + time, time);
                ids.add(0, "night" + time);
            }
            assertThat(current.newestFirst())
                    .as("seed " + seed)
                    .map(StoredNight::id)
                    .isEqualTo(ids);
        }
    }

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

    private static void land(History history, String id, long time) {
        history.store().put(new StoredNight(history, id, time).headlineFile(), new byte[0]);
    }
}
