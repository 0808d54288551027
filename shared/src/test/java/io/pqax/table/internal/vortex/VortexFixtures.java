package io.pqax.table.internal.vortex;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The files that {@code generate.py}, among the test resources, wrote with Vortex's own package. */
public final class VortexFixtures {
    private VortexFixtures() {}

    public static byte[] load(String name) {
        try (InputStream in = Objects.requireNonNull(VortexFixtures.class.getResourceAsStream(name + ".vortex"))) {
            return in.readAllBytes();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
