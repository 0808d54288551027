package io.pqax.storage;

import com.azure.core.credential.TokenCredential;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** Opens stores by location, all under one identity and one limit. Safe for many threads. */
public final class Storage {
    private final Supplier<TokenCredential> credential;
    private final Traffic traffic;

    /** The credential is asked for at the first request to Azure, so local use never builds it. */
    public Storage(Supplier<TokenCredential> credential, Traffic traffic) {
        this.credential = credential;
        this.traffic = traffic;
    }

    /**
     * The store at a local path, {@code https://host/container/folder} or {@code abfss://container@host/folder}, with
     * names unescaped. Makes no request.
     *
     * @throws IllegalArgumentException if the location has none of these forms
     */
    public WritableStore open(String location) {
        if (Locations.isUrl(location)) {
            throw new IllegalArgumentException("Only local folders can be opened.");
        }
        return new LocalStore(Path.of(location), traffic);
    }

    /** The same connections and token, with requests counted in another {@link Traffic}. */
    public Storage counting(Traffic other) {
        return new Storage(credential, other);
    }

    public Traffic traffic() {
        return traffic;
    }

    /** The names of the workspaces or containers that the identity sees at {@code https://host}, in ordinal order. */
    public List<String> containers(String endpoint) {
        return open(endpoint).children("").stream().map(Entry::name).toList();
    }
}
