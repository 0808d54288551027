package io.pqax.storage.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.internal.Workers;
import io.pqax.storage.LocalStore;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporaryFolderTest {
    @Test
    void anExitAmidWritesLeavesNothing(@TempDir Path temporary) throws IOException, InterruptedException {
        Process process = start(Interrupted.class, temporary);

        assertThat(process.waitFor()).isEqualTo(Interrupted.CODE);
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void theFolderOfAKilledProcessIsClearedAndThatOfALiveOneIsNot(@TempDir Path temporary) throws Exception {
        Path foreign = Files.createDirectory(temporary.resolve("pqax-notes"));
        Process live = start(Holder.class, temporary);
        Path lives = Path.of(live.inputReader().readLine());
        Process killed = start(Holder.class, temporary);
        Path left = Path.of(killed.inputReader().readLine());
        killed.toHandle().destroyForcibly();
        killed.waitFor();
        assertThat(left).exists();

        Process next = start(Holder.class, temporary);
        next.getOutputStream().close();
        next.waitFor();

        assertThat(left).doesNotExist();
        assertThat(lives).exists();
        live.getOutputStream().close();
        live.waitFor();
        assertThat(temporary.toFile().listFiles()).containsExactly(foreign.toFile());
    }

    @Test
    void aTemporaryFolderThatTakesNoFileIsNamed(@TempDir Path parent) throws IOException {
        Path unusable = Files.createFile(parent.resolve("temporary"));

        try (BufferedReader errors = start(Holder.class, unusable).errorReader()) {
            assertThat(errors.lines()).anyMatch(line -> line.contains("temporary folder " + unusable));
        }
    }

    private static Process start(Class<?> main, Path temporary) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classes = System.getProperty("java.class.path");
        return new ProcessBuilder(java, "-Djava.io.tmpdir=" + temporary, "-cp", classes, main.getName()).start();
    }

    /** Clears what others left, and holds a folder until its input ends. */
    static final class Holder {
        private Holder() {}

        public static void main(String[] arguments) throws IOException {
            try (TemporaryFolder folder = new TemporaryFolder("pqax-work")) {
                TemporaryFolder.clearAbandoned();
                System.out.println(folder.store().location());
                System.in.readAllBytes();
            }
        }
    }

    /** Exits as on Ctrl-C, while threads write. */
    static final class Interrupted {
        static final int CODE = 130;

        private Interrupted() {}

        public static void main(String[] arguments) {
            LocalStore store = new TemporaryFolder("work").store();
            new Workers(4).forEach(Integer.MAX_VALUE, number -> {
                store.at("folder").put("file" + number, new byte[1]);
                if (number == 50) {
                    System.exit(CODE);
                }
            });
        }
    }
}
