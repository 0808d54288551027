package io.pqax.collect.internal.listing;

import io.pqax.storage.Entry;
import io.pqax.storage.PagedStore;
import io.pqax.storage.StorageException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The next page of one listing.
 *
 * @param folder relative to the item
 * @param page how many pages came before
 * @param landmark an earlier continuation, which a server that goes round in circles gives again
 * @param done for a listing of one level, the names that need no more listing, with a slash after those of folders
 * @param chain for a recursive listing, where it has got to; null for a listing of one level
 */
public record ListingTask(
        int item,
        String folder,
        Purpose purpose,
        String continuation,
        int page,
        String landmark,
        Set<String> done,
        @Nullable PageChain chain) {

    public enum Purpose {
        /** All that is stored in the folder. */
        LEDGER,
        /** All that is in a table or schema behind a shortcut. */
        TABLES_BEHIND_SHORTCUT,
        /** One level behind a shortcut, to see whether it holds a table. */
        SEARCH_BEHIND_SHORTCUT,
        /** The second listing, for tiers and soft-deleted files. */
        TIERS
    }

    static ListingTask recursive(int item, String folder, Purpose purpose) {
        return new ListingTask(item, folder, purpose, PagedStore.FIRST_PAGE, 0, "", Set.of(), new PageChain());
    }

    static ListingTask oneLevel(int item, String folder, Purpose purpose, Set<String> done) {
        return new ListingTask(item, folder, purpose, PagedStore.FIRST_PAGE, 0, "", new HashSet<>(done), null);
    }

    /** How {@link #done} names what is no folder. A deleted file can have the name of one that exists. */
    static String doneName(String name, Entry entry) {
        return entry.kind() == Entry.Kind.DELETED ? "/" + name + "/" + entry.version() : name;
    }

    /** The landmark moves at each power of two, which finds a circle of any length without keeping every page's. */
    ListingTask next(String nextContinuation) {
        if (nextContinuation.equals(landmark)) {
            throw new StorageException(StorageException.Reason.FAILED, "The server's listing goes round in circles.");
        }
        String nextLandmark = Integer.bitCount(page + 1) == 1 ? nextContinuation : landmark;
        return new ListingTask(item, folder, purpose, nextContinuation, page + 1, nextLandmark, done, chain);
    }

    /** The folder whose listing is incomplete without this task. */
    String unfinishedFolder() {
        return chain == null ? folder : FolderPaths.join(folder, chain.path(0));
    }
}
