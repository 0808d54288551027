package io.pqax.storage.internal.azure;

import io.pqax.storage.Entry;
import io.pqax.storage.PagedStore;
import io.pqax.storage.StorageException;
import io.pqax.storage.StorageException.Reason;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One answer to a listing, from either API.
 *
 * @param continuation empty on the last page; a page without entries can still have one
 */
record ListingPage(List<Entry> entries, String continuation) {
    /** The request log names no folder, as any may be named after a value. */
    static final String LABEL = "listing";

    /** Passes on the entries of every page, given the way to fetch one by its continuation. */
    static void forEachEntry(Function<String, ListingPage> fetch, Consumer<Entry> action) {
        Set<String> seen = new HashSet<>();
        String continuation = PagedStore.FIRST_PAGE;
        do {
            if (!seen.add(continuation)) {
                throw new StorageException(Reason.FAILED, "The server's listing goes round in circles.");
            }
            ListingPage page = fetch.apply(continuation);
            page.entries.forEach(action);
            continuation = page.continuation;
        } while (!continuation.isEmpty());
    }

    static int depthOf(String folder) {
        return folder.isEmpty()
                ? 0
                : (int) folder.chars().filter(each -> each == '/').count() + (folder.endsWith("/") ? 0 : 1);
    }

    /** OneLake may spell the listed folder its own way (case, or a name for an id), so it is cut off by its depth. */
    static String below(@Nullable String name, int depth) throws IOException {
        if (name == null) {
            throw new IOException("An entry has no name.");
        }
        int start = 0;
        for (int level = 0; level < depth; level++) {
            start = name.indexOf('/', start) + 1;
            if (start == 0) {
                return "";
            }
        }
        return name.substring(start);
    }
}
