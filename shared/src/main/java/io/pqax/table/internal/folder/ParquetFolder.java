package io.pqax.table.internal.folder;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.table.Level;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.StoredBytes;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.parquet.FooterDecoder;
import io.pqax.table.internal.parquet.FooterReader;
import io.pqax.table.internal.parquet.ParquetProbe;
import io.pqax.table.internal.parquet.SchemaMerge;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A folder of Parquet files, plain or partitioned in Hive's way. */
public final class ParquetFolder {
    private ParquetFolder() {}

    public static boolean isDataFile(String name) {
        return DataFolder.isVisible(name) && ParquetProbe.hasParquetSuffix(name);
    }

    /** The columns are those of the newest readable footer. The collector reads the others and merges theirs in. */
    public static Snapshot read(TableScan scan) {
        Snapshot snapshot = new Snapshot(TableFormat.PARQUET);
        Listing listing = scan.listing();
        Predicate<Entry> isCommitted;
        try {
            isCommitted = readCommits(scan, snapshot);
        } catch (CommitFiles.UnreadException unread) {
            snapshot.issues().add(unread.issue());
            StoredBytes.split(
                    listing,
                    snapshot,
                    StoredBytes.LOG_ONLY,
                    position -> DataFolder.partOfOther(listing.files().get(position)));
            return snapshot;
        }
        Set<Entry> withoutSuffix = new ParquetProbe(scan, snapshot)
                .likelyAmong(DataFolder.visibleFiles(listing).stream()
                        .filter(ParquetProbe::mayBeParquet)
                        .toList());
        DataFolder folder = new DataFolder(
                scan,
                TableFormat.PARQUET,
                file -> isDataFile(file.name()) || withoutSuffix.contains(file),
                isCommitted);
        if (folder.hasNoDataFile()) {
            snapshot.report(
                    IssueCode.FORMAT_UNKNOWN,
                    null,
                    "The folder's listing shows no Parquet or Vortex file, so only its stored bytes are known.");
            StoredBytes.leaveUnexplained(listing, snapshot);
            return snapshot;
        }
        FooterReader footers = new FooterReader(scan.store(), scan.options(), scan.cache());
        byte[] newest = folder.readNewest(footers::read, failure -> {
            // From level 2 on, the collector meets the same file and reports it.
            if (scan.options().level() == Level.METADATA) {
                snapshot.issues().add(failure);
            }
        });
        if (newest != null) {
            SchemaMerge.addColumns(
                    snapshot.rows(), List.of(new FooterDecoder().decode(newest).schema()), snapshot.issues()::add);
        }
        snapshot.setColumns(Snapshot.Columns.FROM_FILES);
        folder.addFiles(snapshot, index -> UNKNOWN);
        return snapshot;
    }

    /** Tells the files that count, by the commit protocol that the folder shows. With none, all do. */
    private static Predicate<Entry> readCommits(TableScan scan, Snapshot snapshot) {
        SparkSinkLog sink = SparkSinkLog.read(scan);
        if (sink == null) {
            return new DatabricksCommits(scan)::isCommitted;
        }
        snapshot.table().set(TableFields.MISSING_FILE_COUNT, sink.missingCount());
        return sink.committed()::contains;
    }
}
