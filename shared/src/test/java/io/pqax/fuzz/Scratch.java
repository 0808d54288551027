package io.pqax.fuzz;

import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder for one input. */
public record Scratch(Path folder) implements AutoCloseable {
    public static Scratch create() throws IOException {
        return new Scratch(Files.createTempDirectory("pqax-fuzz"));
    }

    @Override
    public void close() {
        new LocalStore(folder).deleteFolder("");
    }
}
