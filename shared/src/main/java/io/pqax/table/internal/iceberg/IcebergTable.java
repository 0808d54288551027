package io.pqax.table.internal.iceberg;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.table.internal.GeneratedMetadata;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.StoredBytes;
import io.pqax.table.internal.StoredBytes.Part;
import io.pqax.table.internal.TableScan;
import java.util.List;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/** Reads an Iceberg table of format version 1 to 3 from its folder, without a catalog. */
public final class IcebergTable {
    /** The property in which UniForm notes the Delta version that it converted. */
    private static final String UNIFORM_VERSION = "delta-version";

    /** The property that Iceberg's own migration from Delta leaves. */
    private static final String MIGRATION_SOURCE = "snapshot_source";

    private final TableScan scan;
    private final Snapshot snapshot = new Snapshot(TableFormat.ICEBERG);

    /** Null if no metadata file could be read. */
    private final @Nullable TableMetadata metadata;

    private IcebergTable(TableScan scan) {
        this.scan = scan;
        this.metadata = readMetadata();
    }

    public static Snapshot read(TableScan scan) {
        return open(scan).finish(true);
    }

    /** Reads only the current metadata file. */
    public static IcebergTable open(TableScan scan) {
        return new IcebergTable(scan);
    }

    /** Whether the folder holds a view. A table with any snapshot has Avro files, and costs no request. */
    public static boolean isView(TableScan scan) {
        if (scan.listing().below(MetadataFiles.FOLDER).stream()
                .anyMatch(file -> file.path().endsWith(".avro"))) {
            return false;
        }
        MetadataFiles.Current current = MetadataFiles.current(scan);
        try {
            return current != null && MetadataJson.isView(scan, current.file());
        } catch (NotReadException reportedWhenTheTableIsRead) {
            return false;
        }
    }

    /** Whether a converter wrote the metadata, over the files of another format. */
    public boolean isGenerated() {
        return metadata != null
                && (GeneratedMetadata.isSignedByXTable(metadata.properties().keySet())
                        || metadata.properties().containsKey(UNIFORM_VERSION)
                        || metadata.snapshots().stream()
                                .anyMatch(commit -> commit.summary() != null
                                        && commit.summary().containsKey(MetadataJson.GENERATED)));
    }

    /** Whether the metadata was made to take a Delta table over. */
    public boolean isMigrated() {
        return metadata != null && metadata.properties().containsKey(MIGRATION_SOURCE);
    }

    public long updatedAt() {
        return metadata == null ? UNKNOWN : metadata.lastUpdatedMillis();
    }

    /** What has gone wrong so far. */
    public List<Issue> issues() {
        return snapshot.issues();
    }

    /** The Delta log in the folder is no view, and may need files that this table does not. So none is called dead. */
    public Snapshot finishBesideDeltaLog() {
        return finish(false);
    }

    private @Nullable TableMetadata readMetadata() {
        MetadataFiles.Current current = MetadataFiles.current(scan);
        if (current == null) {
            snapshot.report(
                    IssueCode.ICEBERG_METADATA_NOT_READ,
                    MetadataFiles.FOLDER,
                    "The folder holds no *.metadata.json file. Collect the folder that the table's catalog names.");
            return null;
        }
        snapshot.table().set(TableFields.IS_METADATA_GUESSED, current.isGuessed());
        try {
            return newestTable(current, MetadataJson.read(scan, current.file()));
        } catch (NotReadException failure) {
            String path = current.file().path();
            snapshot.issues().add(failure.toIssue(IssueCode.ICEBERG_METADATA_NOT_READ, path, "The metadata file"));
            return null;
        }
    }

    /** Of two tables in one folder, the one that was written last. The other was dropped. */
    private TableMetadata newestTable(MetadataFiles.Current current, TableMetadata highest) {
        TableMetadata newest = highest;
        String abandoned = null;
        for (Entry file : MetadataFiles.possibleRivals(scan, current)) {
            TableMetadata rival = readRival(file);
            if (rival == null
                    || rival.uuid() == null
                    || highest.uuid() == null
                    || rival.uuid().equals(highest.uuid())) {
                continue;
            }
            if (rival.lastUpdatedMillis() > newest.lastUpdatedMillis()) {
                newest = rival;
                abandoned = current.file().path();
                snapshot.table().set(TableFields.IS_METADATA_GUESSED, !file.equals(current.hinted()));
            } else if (abandoned == null) {
                abandoned = file.path();
            }
        }
        if (abandoned != null) {
            snapshot.report(
                    IssueCode.METADATA_ABANDONED,
                    abandoned,
                    "This metadata file belongs to another table, written earlier in the same folder. The newer table"
                            + " was read. Remove the older one's metadata if it was dropped.");
        }
        return newest;
    }

    /** A failed commit can leave a damaged file, which is no rival. An outage must not decide the choice, though. */
    private @Nullable TableMetadata readRival(Entry file) {
        try {
            return MetadataJson.read(scan, file);
        } catch (NotReadException failure) {
            Issue issue = failure.toIssue(IssueCode.ICEBERG_METADATA_NOT_READ, file.path(), "A metadata file");
            if (issue.isPassing()) {
                snapshot.issues().add(issue);
            }
            return null;
        }
    }

    private Snapshot finish(boolean isAloneInFolder) {
        if (metadata != null) {
            try {
                describe(metadata, isAloneInFolder);
                return snapshot;
            } catch (NotReadException failure) {
                String path = metadata.metadataFileLocation();
                snapshot.issues().add(failure.toIssue(IssueCode.ICEBERG_METADATA_NOT_READ, path, "The metadata file"));
            }
        }
        List<Entry> files = scan.listing().files();
        snapshot.setTotals(
                TableFields.METADATA_FILE_COUNT,
                TableFields.METADATA_SIZE,
                scan.listing().below(MetadataFiles.FOLDER));
        StoredBytes.split(
                scan.listing(),
                snapshot,
                StoredBytes.LOG_ONLY,
                position -> files.get(position).path().startsWith(MetadataFiles.FOLDER + "/")
                        ? Part.LOG
                        : Part.UNEXPLAINED);
        return snapshot;
    }

    private void describe(TableMetadata current, boolean isAloneInFolder) {
        Row table = snapshot.table();
        IcebergDescription.describeTable(current, table);
        IcebergDescription.describeHistory(current, scan.options().maxCommits(), snapshot);
        IcebergLayout layout = MetadataParsing.safely(() -> new IcebergLayout(current, snapshot));
        ColumnTotals.addDistinctCounts(current, layout);

        TablePaths paths = new TablePaths(scan, current);
        Retention retention = Retention.of(current, scan.listedAt());
        ReachableFiles reach = new ReachableFiles(scan, current, paths, retention);
        snapshot.issues().addAll(reach.issues());
        boolean isView = isGenerated() || GeneratedMetadata.mayHaveUnreadOriginal(scan.listing());
        table.set(TableFields.ICEBERG, IcebergDescription.details(current, reach.currentManifests(), paths))
                .set(TableFields.IS_GENERATED_VIEW, isView)
                .set(TableFields.IS_AT_RECORDED_LOCATION, paths.isAtRecordedLocation());

        List<Manifests.Contents> manifests = reach.currentContents();
        if (manifests != null) {
            new LiveFiles(paths, layout).addTo(snapshot, manifests);
            if (ColumnTotals.addFromManifests(current, manifests, layout)) {
                table.set(TableFields.COLUMN_TOTALS_SOURCE, "Table format");
            }
        }
        // A table with garbage collection off shares its files, and a view knows only some of its original's.
        boolean ownsItsFiles =
                isAloneInFolder && !isView && current.propertyAsBoolean(TableProperties.GC_ENABLED, true);
        new IcebergStoredFiles(scan, current, paths, reach, snapshot).record(ownsItsFiles, retention);
    }
}
