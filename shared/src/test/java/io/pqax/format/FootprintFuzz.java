package io.pqax.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.pqax.fuzz.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * The validator judges any file. The reader reads it or throws {@link FootprintException}, and reads every valid one.
 * Checksums stop most mutations of a zip file, so an input that starts with a brace is taken for its parts, unpacked.
 */
public final class FootprintFuzz {
    private static final List<String> PARTS = List.of("manifest.json", "summary.json", "details.json");

    private FootprintFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        try (Scratch scratch = Scratch.create()) {
            Path file = scratch.folder().resolve("footprint.pqax");
            Files.write(file, input.length > 0 && input[0] == '{' ? zip(input) : input);
            boolean isValid = Validator.check(file).isValid();
            try (FootprintReader reader = FootprintReader.open(file)) {
                PqaxTables.TABLES.forEach(reader::rows);
            } catch (FootprintException refused) {
                assertThat(isValid).as("valid, but %s", refused).isFalse();
            }
        }
    }

    private static byte[] zip(byte[] separatedByZeros) throws IOException {
        String[] parts = new String(separatedByZeros, ISO_8859_1).split("\0", PARTS.size());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(0);
            for (int part = 0; part < parts.length; part++) {
                zip.putNextEntry(new ZipEntry(PARTS.get(part)));
                zip.write(parts[part].getBytes(ISO_8859_1));
            }
        }
        return bytes.toByteArray();
    }
}
