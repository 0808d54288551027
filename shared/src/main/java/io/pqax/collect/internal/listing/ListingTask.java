package io.pqax.collect.internal.listing;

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
 * @param splitDownTo for a listing of one level, a folder at or below it; those on the way there are listed so too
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
        String splitDownTo,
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
        return new ListingTask(item, folder, purpose, PagedStore.FIRST_PAGE, 0, "", Set.of(), "", PageChain.start());
    }

    static ListingTask oneLevel(int item, String folder, Purpose purpose, Set<String> done) {
        return new ListingTask(item, folder, purpose, PagedStore.FIRST_PAGE, 0, "", new HashSet<>(done), "", null);
    }

    /** Lists a folder one level at a time as far down as another, and each folder beside that way on its own. */
    static ListingTask split(int item, String folder, Purpose purpose, String downTo) {
        return new ListingTask(item, folder, purpose, PagedStore.FIRST_PAGE, 0, "", new HashSet<>(), downTo, null);
    }

    /** The landmark moves at each power of two, which finds a circle of any length without keeping every page's. */
    ListingTask next(String nextContinuation) {
        if (nextContinuation.equals(landmark)) {
            throw new StorageException(StorageException.Reason.FAILED, "The server's listing goes round in circles.");
        }
        String nextLandmark = Integer.bitCount(page + 1) == 1 ? nextContinuation : landmark;
        return new ListingTask(
                item, folder, purpose, nextContinuation, page + 1, nextLandmark, done, splitDownTo, chain);
    }

    long chainId() {
        return chain == null ? PageChain.NONE : chain.id();
    }
}
