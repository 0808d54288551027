package io.pqax.storage.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.internal.Workers;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporaryFolderTest {
    @Test
    void anExitAmidWritesLeavesNothing(@TempDir Path temporary) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Interrupted.class.getName())
                .start();

        assertThat(process.waitFor()).isEqualTo(Interrupted.CODE);
        assertThat(temporary).isEmptyDirectory();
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
