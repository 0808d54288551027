package io.pqax.storage.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.internal.Memory;
import io.pqax.storage.LocalStore;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkFolderTest {
    record Pointer(String file) {}

    @TempDir
    Path folder;

    @Test
    void whatAProcessHoldsReachesOthersOnlyOnceItIsShared() {
        WorkFolder own = WorkFolder.ofThisProcess(new LocalStore(folder));
        own.at("data").putFile("a", new byte[] {1, 2, 3});
        own.at("results").firstToWrite("0", new Pointer("a"), Pointer.class);
        assertThat(own.at("data").readFile("a", 1, 2)).containsExactly(2, 3);
        assertThat(folder).isEmptyDirectory();

        assertThat(own.share()).isTrue();

        WorkFolder other = WorkFolder.shared(new LocalStore(folder));
        assertThat(other.at("results").names()).containsExactly("0");
        assertThat(other.at("data").readFile(other.at("results").read("0", Pointer.class).file))
                .containsExactly(1, 2, 3);
    }

    @Test
    void aFileThatTheHeapHasNoRoomForIsStoredAtOnce() {
        WorkFolder own = WorkFolder.ofThisProcess(new LocalStore(folder));
        byte[] large = new byte[(int) (Memory.HEAP / 100)];
        large[7] = 1;

        own.putFile("large", large);

        assertThat(folder.resolve("large")).hasSize(large.length);
        assertThat(own.readFile("large", 6, 3)).containsExactly(0, 1, 0);
    }

    @Test
    void noRecordIsSharedThatBuildsOnOneWhichLostToAnotherAttempt() {
        WorkFolder winner = WorkFolder.shared(new LocalStore(folder));
        winner.firstToWrite("listing", new Pointer("winner"), Pointer.class);
        WorkFolder loser = WorkFolder.ofThisProcess(new LocalStore(folder));
        for (String name : new String[] {"setup", "listing", "discovery"}) {
            loser.firstToWrite(name, new Pointer("loser"), Pointer.class);
        }

        assertThat(loser.share()).isFalse();

        assertThat(winner.names()).containsExactly("listing", "setup");
        assertThat(winner.read("listing", Pointer.class).file).isEqualTo("winner");
    }
}
