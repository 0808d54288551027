package io.pqax.fabric.internal.model;

import java.util.List;

/** Any file is read as a model, or is a {@link ModelException}. One that starts with a brace is taken for TMSL. */
public final class ModelFuzz {
    private ModelFuzz() {}

    public static void fuzzerTestOneInput(byte[] file) {
        try {
            if (file.length > 0 && file[0] == '{') {
                Tmsl.read("model", file);
            } else {
                Tmdl.read("model", List.of(file));
            }
        } catch (ModelException refused) {
            // This is a stated error.
        }
    }
}
