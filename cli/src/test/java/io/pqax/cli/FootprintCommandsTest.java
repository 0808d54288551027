package io.pqax.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.cli.options.Commands;
import io.pqax.format.CollectionInfo;
import io.pqax.format.FootprintWriter;
import io.pqax.format.RowSet;
import io.pqax.format.fields.SourceFields;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FootprintCommandsTest {
    private static final String KEY = "a-key-of-enough-characters";

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private Path footprint;
    private Path noZip;

    @BeforeEach
    void writeFiles() throws IOException {
        footprint = folder.resolve("f.pqax");
        RowSet rows = new RowSet();
        rows.add(SourceFields.SCHEMA).set(SourceFields.KIND, "Storage folder").set(SourceFields.NAME, "lake");
        try (FootprintWriter writer = new FootprintWriter(footprint)) {
            writer.finish(
                    new CollectionInfo("a\u001B", null, null, null, null, null, 2L, null, null, null, null), rows);
        }
        noZip = Files.writeString(folder.resolve("text"), "text");
    }

    @Test
    void checkExitsWith0IfValid1IfAnyIsInvalidAnd2IfMissing() {
        assertThat(run(new CheckCommand(), footprint)).isZero();
        assertThat(run(new CheckCommand(), noZip, footprint)).isEqualTo(1);
        assertThat(run(new CheckCommand(), folder.resolve("absent"))).isEqualTo(2);
        assertThat(out.toString())
                .contains("f.pqax: valid, ", "container.manifestMissing: ", "text: invalid, 1 issue(s)");
        assertThat(err.toString()).startsWith("pqax: Cannot read ").contains("absent");
    }

    @Test
    void infoPrintsTheManifestWithoutControlCharactersAndRefusesWhatIsNoZip() {
        assertThat(run(new InfoCommand(), footprint)).isZero();
        assertThat(run(new InfoCommand(), noZip)).isEqualTo(1);
        assertThat(out.toString()).contains("collection: collectorApp a?, level 2", "parts: 1", "rows: sources 1");
        assertThat(err.toString()).startsWith("pqax: The file is not a zip archive");
    }

    @Test
    void aKeyFileGivesTheSameNamesHoweverItWasSaved() throws IOException {
        assertThat(obfuscate(footprint, "plain", KEY.getBytes(UTF_8))).isZero();
        assertThat(obfuscate(footprint, "windows", ("\uFEFF " + KEY + " \r\n").getBytes(UTF_8)))
                .isZero();
        assertThat(folder.resolve("plain")).hasSameBinaryContentAs(folder.resolve("windows"));
    }

    @Test
    void aBadKeyOrInputIsRefusedWithoutEchoOrOutput() throws IOException {
        assertThat(obfuscate(footprint, "out", KEY.getBytes("UTF-16"))).isEqualTo(2);
        assertThat(obfuscate(footprint, "out", "short".getBytes(UTF_8))).isEqualTo(2);
        assertThat(obfuscate(footprint, "f.pqax", KEY.getBytes(UTF_8))).isEqualTo(2);
        assertThat(obfuscate(noZip, "out", KEY.getBytes(UTF_8))).isEqualTo(1);
        for (String option : List.of("--key", "--key-env", "--key-file")) {
            assertThat(run(new ObfuscateCommand(), footprint, "--output", folder.resolve("out"), option, KEY))
                    .isEqualTo(2);
        }

        assertThat(err.toString())
                .contains(
                        "UTF-8 text",
                        "16 characters",
                        "replace the original",
                        "not a valid footprint",
                        "never on the command line",
                        "is not set",
                        "cannot be read")
                .doesNotContain(KEY);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    private int obfuscate(Path in, String output, byte[] key) throws IOException {
        return run(
                new ObfuscateCommand(),
                in,
                "--output",
                folder.resolve(output),
                "--key-file",
                Files.write(folder.resolve("key"), key));
    }

    private int run(Object command, Object... arguments) {
        return Commands.execute(
                command,
                new PrintWriter(out),
                new PrintWriter(err),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    }
}
