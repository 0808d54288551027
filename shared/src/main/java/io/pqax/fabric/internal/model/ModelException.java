package io.pqax.fabric.internal.model;

import io.pqax.PqaxException;
import io.pqax.internal.Memory;
import java.util.function.Supplier;

/** A model that cannot be read. The message never quotes the definition, whose M can hold a secret. */
public final class ModelException extends PqaxException {
    private static final long serialVersionUID = 1;

    ModelException(String message) {
        super(message);
    }

    /** Reads a model, and makes a full heap this exception, so that the collection goes on without the model. */
    public static SemanticModel withinHeap(Supplier<SemanticModel> reading) {
        return Memory.orElse(reading, () -> {
            throw new ModelException("Its definition does not fit in memory. Give the JVM a larger heap (-Xmx).");
        });
    }

    static ModelException tooLarge() {
        return new ModelException("Its definition is larger than the " + (SemanticModel.LARGEST_DEFINITION >> 20)
                + " MiB that are read.");
    }
}
