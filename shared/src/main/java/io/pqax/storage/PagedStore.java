package io.pqax.storage;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A store whose listing the caller drives page by page, and so can split, stop, or resume in another process. */
public interface PagedStore extends Store {
    /** The continuation that starts a listing. */
    String FIRST_PAGE = "";

    /**
     * Passes on one page of a listing, with its folders, shortcuts and soft-deleted files. They come in any order. A
     * recursive listing may include what is below a shortcut. A page can be empty.
     *
     * @return the continuation that gives the next page, or null after the last
     */
    @Nullable
    String page(String folder, boolean isRecursive, String continuation, Consumer<Entry> action);

    /** Says that many files will be read once the listing ends, so that the store can get ready meanwhile. */
    default void expectManyReads() {}

    /** False for a disk, where a recursive listing saves nothing and cannot be resumed. */
    boolean sharesPages();

    /** Whether its pages give tiers and soft-deleted files. */
    boolean showsTiers();

    /** False where a OneLake shortcut may lie behind what is listed as a plain folder. */
    boolean showsShortcuts();

    /** The same folder through an API that shows tiers, or this store if there is no other. */
    PagedStore withTiers();
}
