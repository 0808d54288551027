package io.pqax.table.internal.iceberg;

import static io.pqax.table.internal.MetadataFolders.DELTA_LOG;

import io.pqax.format.Row;
import io.pqax.format.fields.IssueCode;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.TableFormat;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.MetadataFolders;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/** Reads an Iceberg table of format version 1 to 3 from its folder, without a catalog. */
public final class IcebergTable {
    private IcebergTable() {}

    /** Whether a file of this name, in a folder named {@code metadata}, makes that folder's parent a table. */
    public static boolean isMetadataFile(String name) {
        return MetadataFolders.isIcebergMetadataFile(name);
    }

    /** Whether the Delta log is OneLake's view of an Iceberg table. It leaves its report in the side that it writes. */
    public static boolean isDeltaLogGenerated(Listing listing) {
        return listing.find(DELTA_LOG + "/latest_conversion_log.txt") != null;
    }

    public static Snapshot read(TableScan scan) {
        Snapshot snapshot = new Snapshot(TableFormat.ICEBERG);
        MetadataFiles.Current current = MetadataFiles.current(scan);
        if (current == null) {
            snapshot.report(
                    IssueCode.ICEBERG_METADATA_NOT_READ,
                    MetadataFiles.FOLDER,
                    "The folder holds no *.metadata.json file. Collect the folder that the table's catalog names.");
            return snapshot;
        }
        snapshot.table().set(TableFields.IS_METADATA_GUESSED, current.isGuessed());
        try {
            describe(scan, MetadataJson.read(scan, current.file()), snapshot);
        } catch (NotReadException failure) {
            String path = current.file().path();
            snapshot.issues().add(failure.toIssue(IssueCode.ICEBERG_METADATA_NOT_READ, path, "The metadata file"));
            snapshot.setTotals(
                    TableFields.METADATA_FILE_COUNT,
                    TableFields.METADATA_SIZE,
                    scan.listing().below(MetadataFiles.FOLDER));
        }
        return snapshot;
    }

    private static void describe(TableScan scan, TableMetadata metadata, Snapshot snapshot) {
        Row table = snapshot.table();
        Description.describeTable(metadata, table);
        Description.describeHistory(metadata, scan.options().maxCommits(), snapshot);
        Layout layout = Parsed.safely(() -> new Layout(metadata, snapshot));
        ColumnTotals.addDistinctCounts(metadata, layout);

        TablePaths paths = new TablePaths(scan, metadata);
        Set<Long> kept = Retention.keptSnapshots(metadata, scan.listedAt());
        Reach reach = new Reach(scan, metadata, paths, kept);
        snapshot.issues().addAll(reach.issues());
        table.set(TableFields.ICEBERG, Description.details(metadata, reach.currentManifests(), paths));
        IcebergStoredFiles stored = new IcebergStoredFiles(scan, metadata, paths, reach, snapshot);
        stored.describeMetadata();
        // Time travel needs files elsewhere too, so the table that stores them must not reclaim any.
        reach.contents().values().stream()
                .map(Reach.Content::place)
                .filter(TablePaths.Place::isOutside)
                .map(TablePaths.Place::path)
                .sorted()
                .forEach(snapshot.outsideFiles()::add);

        List<Manifests.Contents> manifests = reach.currentContents();
        if (manifests == null) {
            return;
        }
        new LiveFiles(paths, layout).addTo(snapshot, manifests);
        if (ColumnTotals.addFromManifests(metadata, manifests, layout)) {
            table.set(TableFields.COLUMN_TOTALS_SOURCE, "Table format");
        }
        stored.describeLive();
        if (!reach.isComplete()) {
            return;
        }
        stored.describeNonLive();
        if (ownsItsFiles(scan, metadata) && stored.accountsForEveryFile()) {
            stored.describeOrphans();
            if (kept != null) {
                table.set(
                                TableFields.EXPIRED_SNAPSHOT_COUNT,
                                metadata.snapshots().size() - kept.size())
                        .set(TableFields.EXPIRED_SNAPSHOT_SIZE, stored.expiredSize());
            }
        }
    }

    /** A table with garbage collection off shares its files, and a view of a Delta table knows only some of them. */
    private static boolean ownsItsFiles(TableScan scan, TableMetadata metadata) {
        boolean isView = !scan.listing().below(DELTA_LOG).isEmpty() && !isDeltaLogGenerated(scan.listing());
        return !isView && metadata.propertyAsBoolean(TableProperties.GC_ENABLED, true);
    }
}
