package io.pqax.collect.internal.discover;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.collect.CollectOptions;
import io.pqax.collect.Source;
import io.pqax.collect.internal.discover.TableRef.Role;
import io.pqax.format.fields.IssueCode;
import io.pqax.internal.HeapGate;
import io.pqax.internal.Workers;
import io.pqax.storage.Entry;
import io.pqax.storage.Storage;
import io.pqax.storage.StorageException;
import io.pqax.storage.Store;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tables in folders. Each is listed once, recursively, which serves its log, its dead files and the cache alike. */
public record StoredLake(Source source, CollectOptions options, Storage storage, Workers workers, Clock clock)
        implements Lake {

    @Override
    public Discovered discover() {
        String address = source.address();
        if (source instanceof Source.Workspace || source instanceof Source.Local) {
            return workspace().discover(address, source.items());
        }
        if (source instanceof Source.Mount mount) {
            return workspace().discoverItem(address, mount.item() != null ? mount.item() : mount.name());
        }
        return new FolderDiscovery(storage.open(address), options.selection(), workers).discover(address);
    }

    @Override
    public @Nullable OpenedTable read(TableRef table, HeapGate gate, ParseCache cache) {
        Store store = files(table);
        long listedAt = clock.millis();
        List<Issue> issues = new ArrayList<>();
        Listing listing = list(store, gate, issues);
        if (table.role() == Role.PRESUMED && !TableFormats.hasMetadata(listing)) {
            return null;
        }
        Snapshot snapshot = TableFormats.read(
                new TableScan(store, listing, listedAt, options.read(), workers, cache), table.role());
        snapshot.issues().addAll(issues);
        return new OpenedTable(snapshot, file -> version(file, listing), store, fingerprint(listing));
    }

    @Override
    public Discovered search(TableRef folder) {
        return workspace().searchFolder(folder);
    }

    @Override
    public Store files(TableRef table) {
        return storage.open(table.item().address()).at(table.folder());
    }

    private WorkspaceDiscovery workspace() {
        return new WorkspaceDiscovery(storage, options.selection(), workers);
    }

    /** If only the log can be listed, that is an issue; if not even that, the failure is thrown. */
    private static Listing list(Store store, HeapGate gate, List<Issue> issues) {
        List<Entry> entries = new ArrayList<>();
        try {
            store.walk("", entry -> {
                gate.countFile();
                entries.add(entry);
            });
            return new Listing(entries, true);
        } catch (StorageException failure) {
            Listing log = listLog(store);
            if (log == null || log.files().isEmpty()) {
                throw failure;
            }
            issues.add(new Issue(
                    Issue.unlessDenied(IssueCode.DATA_FILES_NOT_LISTED, failure), null, failure.getMessage()));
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

    /** The oldest file outlasts a commit between two readings, and a copy of it has another time. */
    private static @Nullable String fingerprint(Listing listing) {
        return listing.files().stream()
                .min(Comparator.comparingLong(Entry::modifiedAt))
                .map(oldest -> oldest.modifiedAt() + " " + oldest.size() + " " + oldest.path())
                .orElse(null);
    }

    private static long version(DataFile file, Listing listing) {
        Entry stored = listing.find(file.path());
        return stored == null || stored.size() != file.size() ? UNKNOWN : stored.version();
    }
}
