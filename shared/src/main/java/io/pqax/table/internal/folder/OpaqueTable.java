package io.pqax.table.internal.folder;

import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.MetadataFolders;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.StoredBytes;
import io.pqax.table.internal.StoredBytes.Part;
import io.pqax.table.internal.TableScan;
import java.util.List;
import java.util.Set;

/**
 * A table of a format whose metadata we do not read. Its files hold replaced and deleted rows beside the current ones,
 * so adding them up would be wrong. Only what it stores is recorded.
 */
public final class OpaqueTable {
    private OpaqueTable() {}

    public static Snapshot hudi(TableScan scan) {
        return read(scan.listing(), TableFormat.HUDI, Set.of(MetadataFolders.HUDI));
    }

    public static Snapshot paimon(TableScan scan) {
        return read(
                scan.listing(),
                TableFormat.PAIMON,
                Set.of(
                        MetadataFolders.PAIMON_SCHEMAS,
                        "snapshot",
                        "manifest",
                        "statistics",
                        "tag",
                        "branch",
                        "consumer"));
    }

    /** DuckLake keeps all of its metadata in a database. */
    public static Snapshot duckLake(TableScan scan) {
        return read(scan.listing(), TableFormat.DUCKLAKE, Set.of());
    }

    private static Snapshot read(Listing listing, TableFormat format, Set<String> metadataFolders) {
        Snapshot snapshot = new Snapshot(format);
        snapshot.report(
                IssueCode.FORMAT_NOT_READ,
                null,
                "The metadata of " + format.label() + " tables is not read, so only the stored bytes are known."
                        + " Use that format's own tools for its rows and its maintenance.");
        List<Entry> files = listing.files();
        StoredBytes.split(
                listing,
                snapshot,
                StoredBytes.LOG_ONLY,
                position ->
                        Listing.isBelowAny(metadataFolders, files.get(position).path()) ? Part.LOG : Part.UNEXPLAINED);
        snapshot.table().set(TableFields.LAST_WRITE_AT, DataFolder.newestTime(files));
        return snapshot;
    }
}
