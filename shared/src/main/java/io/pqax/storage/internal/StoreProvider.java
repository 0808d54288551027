package io.pqax.storage.internal;

import io.pqax.storage.Traffic;
import io.pqax.storage.WritableStore;
import java.util.Set;

/** A kind of remote storage, which {@link io.pqax.storage.Storage} chooses by a URL's scheme. */
public interface StoreProvider {
    /** In lower case. */
    Set<String> schemes();

    /** Makes no request. Throws {@link IllegalArgumentException}, without quoting the URL, if it is malformed. */
    WritableStore open(String url, Traffic traffic);
}
