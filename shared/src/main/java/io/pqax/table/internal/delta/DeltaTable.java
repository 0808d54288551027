package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.isKnown;
import static io.pqax.table.internal.MetadataFolders.DELTA_LOG;

import io.pqax.format.fields.DeltaFields;
import io.pqax.format.fields.IssueCode;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.storage.internal.Uris;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.delta.actions.Actions;
import io.pqax.table.internal.delta.actions.Actions.Domain;
import io.pqax.table.internal.delta.actions.AddFile;
import io.pqax.table.internal.delta.actions.FileAction;
import io.pqax.table.internal.delta.actions.FileBatch;
import io.pqax.table.internal.delta.actions.JsonLogFile;
import io.pqax.table.internal.delta.actions.LogException;
import io.pqax.table.internal.delta.actions.Metadata;
import io.pqax.table.internal.delta.actions.Protocol;
import io.pqax.table.internal.delta.actions.Struct;
import java.io.ByteArrayInputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the newest version of a Delta table from its log. */
public final class DeltaTable {
    public static final String FORMAT = "Delta";

    private final TableScan scan;
    private final Snapshot snapshot;
    private final Log log;
    private final @Nullable Protocol protocol;
    private final @Nullable Metadata metadata;
    private final Map<String, String> properties;
    private final Map<String, Domain> domains = new TreeMap<>();

    private DeltaTable(TableScan scan, Snapshot snapshot, Log log) {
        this.scan = scan;
        this.snapshot = snapshot;
        this.log = log;
        this.protocol = newest(log, Actions::protocol);
        this.metadata = newest(log, Actions::metadata);
        this.properties = metadata == null ? Map.of() : metadata.properties();
        log.state().forEach(actions -> actions.domains().forEach(domains::putIfAbsent));
        domains.values().removeIf(Domain::isRemoved);
    }

    /** What is wrong with the log becomes the snapshot's issues. */
    public static Snapshot read(TableScan scan) {
        Snapshot snapshot = new Snapshot(TableFormat.DELTA);
        LogListing listing = new LogListing(scan.listing().below(DELTA_LOG));
        if (listing.files().isEmpty()) {
            snapshot.report(
                    IssueCode.DELTA_LOG_MISSING,
                    null,
                    "The folder has no Delta log, or an empty one. If it is no table, move or exclude it.");
        } else {
            new DeltaTable(scan, snapshot, Log.read(scan, listing)).describe();
        }
        return snapshot;
    }

    /**
     * A table known only by the actions of one version, as Delta Sharing gives them. All that takes a log or a listing
     * stays unknown, and no file counts as outside.
     *
     * @param actions protocol, metaData and add actions, as in a commit
     * @throws IllegalArgumentException if they are not valid JSON, or past a limit
     */
    public static Snapshot fromActions(byte[] actions, ReadOptions options) {
        Actions parsed;
        try {
            parsed = Actions.decodeWhole(
                    JsonLogFile.parse(new ByteArrayInputStream(actions), false, options.dataValues())
                            .encode());
        } catch (LogException damaged) {
            throw new IllegalArgumentException("The table's actions were not read. " + damaged.getMessage(), damaged);
        }
        Snapshot snapshot = new Snapshot(TableFormat.DELTA);
        Protocol protocol = parsed.protocol();
        snapshot.table().set(TableFields.DELTA, protocol == null ? null : protocol.members());
        TableLayout layout = new TableLayout(snapshot, parsed.metadata());
        for (byte[] batch : parsed.batches()) {
            for (FileAction action : FileBatch.decode(batch)) {
                if (action instanceof AddFile add) {
                    String path = Uris.decode(add.path());
                    layout.add(add, path, path, false);
                }
            }
        }
        layout.finish();
        return snapshot;
    }

    /** The time before which VACUUM deletes; unknown if the retention among the properties is no interval. */
    public static long fileCutoff(Map<String, String> properties, long now) {
        return DeltaSettings.fileCutoff(properties, now);
    }

    /** Whether we can tell the live files of a table with this protocol. */
    public static boolean isKnownProtocol(long readerVersion, List<String> readerFeatures) {
        return new Protocol(readerVersion, UNKNOWN, readerFeatures, List.of()).isKnown();
    }

    private static <T> @Nullable T newest(Log log, Function<Actions, @Nullable T> action) {
        for (Actions actions : log.state()) {
            T found = action.apply(actions);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private void describe() {
        snapshot.issues().addAll(log.issues());
        CommitHistory.record(log, snapshot);
        snapshot.table().set(TableFields.DELTA, deltaMembers());
        TableLayout layout = new TableLayout(snapshot, metadata);
        TableFolders folders = new TableFolders(
                scan.store().location(),
                scan.listing(),
                metadata == null ? List.of() : metadata.partitionColumns(),
                DeltaSettings.hasUniForm(properties));
        measureLog(folders);
        Domain clustering = domains.get(Actions.CLUSTERING_DOMAIN);
        if (clustering != null && clustering.clusteringColumns() != null) {
            layout.setClusteringColumns(clustering.clusteringColumns());
        }
        if (log.isWhole()) {
            findFiles(layout, folders);
        }
    }

    private Map<String, Object> deltaMembers() {
        Map<String, Object> members = protocol == null ? new LinkedHashMap<>() : protocol.members();
        long checkpoint = log.checkpointVersion();
        if (isKnown(checkpoint)) {
            members.put(DeltaFields.CHECKPOINT_VERSION.name(), checkpoint);
            members.put(
                    DeltaFields.COMMITS_AFTER_CHECKPOINT.name(), log.listing().version() - checkpoint);
        }
        if (log.isWhole()) {
            members.put(DeltaFields.DOMAINS.name(), List.copyOf(domains.keySet()));
        }
        return members;
    }

    private void measureLog(TableFolders folders) {
        LogListing listing = log.listing();
        snapshot.setTotals(TableFields.METADATA_FILE_COUNT, TableFields.METADATA_SIZE, listing.metadataFiles());
        snapshot.table()
                .set(
                        TableFields.LOG_SIZE,
                        Entry.totalSize(listing.files()) + Entry.totalSize(folders.icebergMetadata()));
        long cutoff = metadata == null ? UNKNOWN : DeltaSettings.logCutoff(properties, scan.listedAt());
        if (isKnown(cutoff) && log.isWhole()) {
            snapshot.table().set(TableFields.EXPIRED_LOG_SIZE, listing.sizeBefore(log.baseVersion(), cutoff));
        }
    }

    private void findFiles(TableLayout layout, TableFolders folders) {
        long cutoff = metadata == null ? UNKNOWN : DeltaSettings.fileCutoff(properties, scan.listedAt());
        Replay replay = new Replay(scan, snapshot, layout, cutoff);
        replay.run(log.state());
        snapshot.table()
                .set(TableFields.RETENTION_CUTOFF, Struct.timeOrUnknown(cutoff))
                .set(TableFields.OUTSIDE_FILE_COUNT, replay.outsideDataCount());
        snapshot.outsideFiles().addAll(replay.outsideVectorFiles());
        boolean isCurrent = checkCurrent();
        if (scan.listing().isComplete()) {
            new DeltaStoredFiles(scan.listing().files(), replay, folders, cutoff)
                    .record(snapshot, isCurrent, protocol != null && !log.endsBeforeHint());
        }
    }

    /** Reports what the log lacks, and returns whether the files found are surely those of the newest version. */
    private boolean checkCurrent() {
        if (metadata == null) {
            report(IssueCode.DELTA_LOG_INCONSISTENT, "The log has no metaData action, so the columns are unknown.");
        }
        boolean isUnderstood = protocol == null || protocol.isKnown();
        if (protocol == null) {
            report(IssueCode.DELTA_PROTOCOL_UNKNOWN, "The log has no protocol action, so engines refuse the table.");
        } else if (!isUnderstood) {
            report(
                    IssueCode.DELTA_PROTOCOL_UNKNOWN,
                    "The table needs a reader version or feature that we do not know, so the footprint may be behind"
                            + " or lack files.");
        }
        if (log.listing().hasUnpublishedCommits()) {
            report(
                    IssueCode.DELTA_LOG_MAY_BE_BEHIND,
                    "The log has staged commits that only the table's catalog can confirm, so the footprint may be"
                            + " behind until the catalog publishes them.");
        }
        return isUnderstood && !log.listing().hasUnpublishedCommits();
    }

    private void report(IssueCode code, String cause) {
        snapshot.report(code, null, cause + " No deletion is advised.");
    }
}
