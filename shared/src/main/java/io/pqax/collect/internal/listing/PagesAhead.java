package io.pqax.collect.internal.listing;

import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.PagedStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The next page of each chain that is still deciding whether to go on. Safe for many threads. */
final class PagesAhead {
    /** They wait outside the budget for buffers. */
    private static final int MOST_PAGES = 2;

    private record Page(List<Entry> entries, @Nullable String continuation) {}

    private final Map<Long, Supplier<Page>> byChain = new ConcurrentHashMap<>();

    /** Asks for the page of a recursive listing, unless that was done already, or too many wait. */
    synchronized void start(PagedStore store, ListingTask task) {
        if (byChain.size() >= MOST_PAGES) {
            return;
        }
        byChain.computeIfAbsent(
                task.chainId(),
                chain -> Workers.begin(() -> {
                    List<Entry> entries = new ArrayList<>();
                    return new Page(entries, store.page(task.folder(), true, task.continuation(), entries::add));
                }));
    }

    void drop(ListingTask task) {
        byChain.remove(task.chainId());
    }

    /** As {@link PagedStore#page}, whether the page was asked for before or not. */
    @Nullable
    String page(PagedStore store, ListingTask task, Consumer<Entry> action) {
        Supplier<Page> begun = byChain.remove(task.chainId());
        if (begun == null) {
            return store.page(task.folder(), task.chain() != null, task.continuation(), action);
        }
        Page page = begun.get();
        page.entries.forEach(action);
        return page.continuation;
    }
}
