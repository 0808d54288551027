package io.pqax.collect.internal.discover;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.internal.ledger.Ledger;
import io.pqax.collect.internal.listing.FolderPaths;
import io.pqax.collect.internal.listing.ListingProgress;
import io.pqax.collect.internal.listing.SourceListing;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import io.pqax.storage.internal.WorkFolder;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableFormats;
import io.pqax.table.internal.TableScan;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tables in folders. One listing of the source serves their logs, their dead files, the cache and the ledger alike. */
final class StoredLake implements Lake {
    private final ItemSearch items;
    private final CollectOptions options;
    private final Storage storage;
    private final SourceListing listing;
    private final Workers workers;
    private final Clock clock;

    /** The slices of a table share its store, so that on disk each folder is checked for links only once. */
    private volatile @Nullable Opened lastOpened;

    private record Opened(String address, Store store) {}

    StoredLake(
            ItemSearch items, CollectOptions options, Storage storage, WorkFolder work, Workers workers, Clock clock) {
        this.items = items;
        this.options = options;
        this.storage = storage;
        this.listing = new SourceListing(options, storage, work);
        this.workers = workers;
        this.clock = clock;
    }

    @Override
    public ListingProgress list(int step) {
        long now = clock.millis();
        return step == 0 ? listing.start(items.find(), now) : listing.resume(step);
    }

    @Override
    public Discovered discover() {
        return new Discovery(listing.state(), listing.packs(), options, storage, workers).run(items.areItemsNamed());
    }

    @Override
    public @Nullable OpenedTable read(TableRef table, ParseCache cache) {
        Store store = files(table);
        ListedFiles listed = table.listed();
        long listedAt = listed == null ? clock.millis() : listed.listedAt();
        List<Issue> issues = new ArrayList<>();
        Listing files = listed == null ? listOnItsOwn(table, issues) : unpack(table, listed);
        TableScan scan = new TableScan(store, files, listedAt, options.read(), workers, cache, options.coolFooters());
        Snapshot snapshot;
        try {
            if (TableFormats.isNoTable(scan)) {
                return null;
            }
            snapshot = TableFormats.read(scan, table.unmarked());
        } catch (RuntimeException | StackOverflowError failure) {
            snapshot = TableFormats.unread(files, OpenedTable.explain(failure));
        }
        snapshot.issues().addAll(issues);
        return new OpenedTable(snapshot, DataFile::stored, store, fingerprint(files));
    }

    @Override
    public Store files(TableRef table) {
        Opened last = lastOpened;
        if (last == null || !last.address.equals(table.site().address())) {
            last = new Opened(table.site().address(), storage.open(table.site().address()));
            lastOpened = last;
        }
        return last.store;
    }

    @Override
    public Ledger ledger(List<TableRef> tables, Set<String> outsideFiles) {
        return Ledger.of(listing.state(), listing.packs(), tables, outsideFiles, options, workers);
    }

    private Listing unpack(TableRef table, ListedFiles listed) {
        List<Entry> entries = new ArrayList<>();
        listing.packs().forEachEntry(listed.packs(), listed.item(), table.folder(), table::owns, entries::add);
        return new Listing(entries, true);
    }

    /** If only the log can be listed, that is an issue; if not even that, the failure is thrown. */
    private Listing listOnItsOwn(TableRef table, List<Issue> issues) {
        Store store = files(table);
        List<Entry> entries = new ArrayList<>();
        try {
            store.walk("", entry -> {
                if (table.owns(FolderPaths.parent(entry.path()))) {
                    entries.add(entry);
                }
            });
            return new Listing(entries, true);
        } catch (StorageException failure) {
            Listing log = listLog(store);
            if (log == null || log.files().isEmpty()) {
                throw failure;
            }
            issues.add(Issue.of(IssueCode.DATA_FILES_NOT_LISTED, null, "", failure));
            return log;
        }
    }

    private static @Nullable Listing listLog(Store store) {
        try {
            return Listing.ofDeltaLog(store);
        } catch (StorageException alsoFailed) {
            return null;
        }
    }

    /**
     * Tells a shortcut to a table from a copy of it, whose files have other times. The oldest file is used because a
     * commit between the listings of the table and of the shortcut does not change it.
     */
    private static @Nullable String fingerprint(Listing files) {
        return files.files().stream()
                .min(Comparator.comparingLong(Entry::modifiedAt))
                .map(oldest -> oldest.modifiedAt() + " " + oldest.size() + " " + oldest.path())
                .orElse(null);
    }
}
