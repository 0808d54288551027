package io.pqax.functions;

import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import java.util.List;

/** Listings of the app's own folders, which exist only once they hold a file. */
public final class Folders {
    private Folders() {}

    /** In order of name. */
    public static List<Entry> filesIn(Store store, String folder) {
        try {
            return store.children(folder).stream().filter(Entry::isFile).toList();
        } catch (StorageException e) {
            if (e.isMissing()) {
                return List.of();
            }
            throw e;
        }
    }
}
