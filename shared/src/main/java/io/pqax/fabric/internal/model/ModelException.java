package io.pqax.fabric.internal.model;

import io.pqax.PqaxException;

/** A model that cannot be read. The message never quotes the definition, whose M can hold a secret. */
public final class ModelException extends PqaxException {
    private static final long serialVersionUID = 1;

    ModelException(String message) {
        super(message);
    }

    static ModelException tooLarge() {
        return new ModelException("Its definition is larger than the " + (SemanticModel.LARGEST_DEFINITION >> 20)
                + " MiB that are read.");
    }
}
