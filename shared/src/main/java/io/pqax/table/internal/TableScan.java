package io.pqax.table.internal;

import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.Store;
import io.pqax.storage.Tier;
import io.pqax.table.ReadOptions;
import java.util.List;

/**
 * All that the reader of a table format is given.
 *
 * @param store the table's folder
 * @param listedAt the time just before the listing began, in milliseconds since 1970
 * @param coolFooters whether data files in the cool and cold tiers are opened too
 */
public record TableScan(
        Store store,
        Listing listing,
        long listedAt,
        ReadOptions options,
        Workers workers,
        ParseCache cache,
        boolean coolFooters) {
    public TableScan(
            Store store, Listing listing, long listedAt, ReadOptions options, Workers workers, ParseCache cache) {
        this(store, listing, listedAt, options, workers, cache, false);
    }

    /** The scan of a table in a subfolder. The cache is the outer table's, so it gets none. */
    TableScan inside(String folder) {
        List<Entry> files = listing.below(folder).stream()
                .map(file -> file.at(file.path().substring(folder.length() + 1)))
                .toList();
        return new TableScan(
                store.at(folder),
                new Listing(files, listing.isComplete()),
                listedAt,
                options,
                workers,
                ParseCache.OFF,
                coolFooters);
    }

    /** Whether the end of a data file may be read. An archived file cannot be read at all. */
    public boolean mayOpen(Entry file) {
        return mayOpen(file, coolFooters);
    }

    public static boolean mayOpen(Entry file, boolean coolFooters) {
        return file.tier().isCheapToRead() || (coolFooters && file.tier() != Tier.ARCHIVE);
    }
}
