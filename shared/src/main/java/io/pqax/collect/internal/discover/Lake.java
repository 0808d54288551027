package io.pqax.collect.internal.discover;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.collect.internal.ledger.Ledger;
import io.pqax.collect.internal.listing.ListingProgress;
import io.pqax.fabric.WorkspaceNames;
import io.pqax.internal.Workers;
import io.pqax.storage.RangeReader;
import io.pqax.storage.Storage;
import io.pqax.storage.internal.WorkFolder;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.sharing.SharingClient;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a source's tables are found and read: from storage, or through a sharing server. */
public interface Lake {
    /** The steps of different processes share the listing through {@code work}, the run's work store. */
    static Lake of(
            Source source,
            CollectOptions options,
            Storage storage,
            WorkFolder work,
            Workers workers,
            Clock clock,
            WorkspaceNames names) {
        return switch (source.kind()) {
            case SHARE ->
                new SharedLake(
                        new SharingClient(((Source.Share) source).profile(), storage.traffic()),
                        options,
                        source.name());
            case WORKSPACE, ADLS, LOCAL, MOUNT, FOLDER ->
                new StoredLake(
                        new ItemSearch(source, storage, names), options, storage, work.at("listing"), workers, clock);
        };
    }

    /**
     * Runs a step of the listing. Steps count from 0, and each starts when the one before has ended.
     *
     * @throws StorageException from step 0, if the source itself cannot be listed
     */
    ListingProgress list(int step);

    /** Splits the listing among tables. If it was not done, what is left is named as not listed. */
    Discovered discover();

    /** Null if the folder has the marks of a table and is none, as an Iceberg view. */
    @Nullable
    OpenedTable read(TableRef table, ParseCache cache);

    /** The table's data files, for a step that did not read its snapshot. */
    RangeReader files(TableRef table);

    /**
     * All that was listed and belongs to none of these tables.
     *
     * @param outsideFiles the absolute paths of the files that tables use outside their own folders
     */
    Ledger ledger(List<TableRef> tables, Set<String> outsideFiles);
}
