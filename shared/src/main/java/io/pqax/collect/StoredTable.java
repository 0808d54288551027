package io.pqax.collect;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.collect.TableRef.Role;
import io.pqax.snapshot.DataFile;
import io.pqax.snapshot.Issue;
import io.pqax.snapshot.IssueCode;
import io.pqax.snapshot.Listing;
import io.pqax.snapshot.ParseCache;
import io.pqax.snapshot.ReadOptions;
import io.pqax.snapshot.Snapshot;
import io.pqax.snapshot.TableScan;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import io.pqax.storage.Workers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's folder and its one recursive listing, which serves the log, the dead files and the cache alike.
 *
 * @param listingFailure why the listing has only the table's log
 */
record StoredTable(
        Store store,
        Listing listing,
        long listedAt,
        @Nullable Issue listingFailure) {
    /** @throws StorageException if not even a log can be listed */
    static StoredTable list(Store store, long now, HeapGate gate) {
        List<Entry> entries = new ArrayList<>();
        try {
            store.walk("", entry -> {
                gate.countFile();
                entries.add(entry);
            });
            return new StoredTable(store, new Listing(entries, true), now, null);
        } catch (StorageException failure) {
            Issue issue = new Issue(IssueCode.DATA_FILES_NOT_LISTED.unlessDenied(failure), null, failure.getMessage());
            return new StoredTable(store, listLog(store, failure), now, issue);
        }
    }

    Reading read(Role role, ReadOptions options, Workers workers, ParseCache cache) {
        Snapshot snapshot = TableFormats.read(new TableScan(store, listing, listedAt, options, workers, cache), role);
        if (listingFailure != null) {
            snapshot.issues().add(listingFailure);
        }
        return new Reading(snapshot, this::version, store);
    }

    private long version(DataFile file) {
        Entry stored = listing.find(file.path());
        return stored == null || stored.size() != file.size() ? UNKNOWN : stored.version();
    }

    private static Listing listLog(Store store, StorageException whole) {
        List<Entry> entries = new ArrayList<>();
        try {
            store.walk(
                    TableFormats.DELTA_LOG,
                    entry -> entries.add(new Entry(
                            TableFormats.DELTA_LOG + "/" + entry.path(),
                            entry.kind(),
                            entry.size(),
                            entry.modifiedAt(),
                            entry.version())));
        } catch (StorageException alsoFailed) {
            whole.addSuppressed(alsoFailed);
        }
        if (entries.isEmpty() || whole.getSuppressed().length > 0) {
            throw whole;
        }
        return new Listing(entries, false);
    }
}
