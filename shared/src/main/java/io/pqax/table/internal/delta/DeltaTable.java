package io.pqax.table.internal.delta;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.format.Unknown.isKnown;
import static io.pqax.table.internal.MetadataFolders.DELTA_LOG;

import io.pqax.format.fields.DeltaFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.internal.facts.DeltaRetention;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.internal.Uris;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.GeneratedMetadata;
import io.pqax.table.internal.MetadataFolders;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.StoredBytes;
import io.pqax.table.internal.StoredBytes.Part;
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

    private final TableScan scan;
    private final Snapshot snapshot = new Snapshot(TableFormat.DELTA);
    private final DeltaLog log;
    private final @Nullable Protocol protocol;
    private final @Nullable Metadata metadata;
    private final Map<String, String> properties;
    private final Map<String, Domain> domains = new TreeMap<>();

    private final long retention;

    /** Null if the log lacks something that the live files depend on. */
    private @Nullable Replay replay;

    private DeltaTable(TableScan scan, DeltaLog log) {
        this.scan = scan;
        this.log = log;
        this.protocol = newest(log, Actions::protocol);
        this.metadata = newest(log, Actions::metadata);
        this.properties = metadata == null ? Map.of() : metadata.properties();
        this.retention = metadata == null ? UNKNOWN : DeltaRetention.fileRetention(properties);
        log.state().forEach(actions -> actions.domains().forEach(domains::putIfAbsent));
        domains.values().removeIf(Domain::isRemoved);
    }

    /** What is wrong with the log becomes the snapshot's issues. */
    public static Snapshot read(TableScan scan) {
        if (!scan.listing().below(DELTA_LOG).isEmpty()) {
            DeltaTable table = open(scan);
            return table.finish(table.hasUniForm() || GeneratedMetadata.isOneLakes(scan, MetadataFolders.ICEBERG));
        }
        Snapshot snapshot = new Snapshot(TableFormat.DELTA);
        snapshot.report(
                IssueCode.DELTA_LOG_MISSING,
                null,
                "The folder has no Delta log, or an empty one. If it is no table, move or exclude it.");
        StoredBytes.leaveUnexplained(scan.listing(), snapshot);
        return snapshot;
    }

    /** Reads and replays a log that has files. One of the {@code finish} methods then gives the snapshot. */
    public static DeltaTable open(TableScan scan) {
        DeltaTable table = new DeltaTable(
                scan, DeltaLog.read(scan, new LogListing(scan.listing().below(DELTA_LOG))));
        table.describe();
        return table;
    }

    /**
     * A table known only by the actions of one version, as Delta Sharing gives them. All that takes a log or a listing
     * stays unknown, and no file counts as outside.
     *
     * @param actions protocol, metaData and add actions, as in a commit
     * @throws StorageException if they are not valid JSON, or past a limit
     */
    public static Snapshot fromActions(byte[] actions, ReadOptions options) {
        Actions parsed;
        try {
            parsed = Actions.decodeWhole(
                    JsonLogFile.parse(new ByteArrayInputStream(actions), false, options.dataValues())
                            .encode());
        } catch (LogException damaged) {
            throw new StorageException(
                    StorageException.Reason.FAILED,
                    "The table's actions were not read. " + damaged.getMessage(),
                    damaged);
        }
        Snapshot snapshot = new Snapshot(TableFormat.DELTA);
        Protocol protocol = parsed.protocol();
        snapshot.table().set(TableFields.DELTA, protocol == null ? null : protocol.sharedMembers());
        TableLayout layout = new TableLayout(snapshot, parsed.metadata());
        for (byte[] batch : parsed.batches()) {
            for (FileAction action : FileBatch.decode(batch)) {
                if (action instanceof AddFile add) {
                    String path = Uris.decode(add.path());
                    layout.add(add, path, path, false, null);
                }
            }
        }
        layout.finish();
        return snapshot;
    }

    private static <T> @Nullable T newest(DeltaLog log, Function<Actions, @Nullable T> action) {
        for (Actions actions : log.state()) {
            T found = action.apply(actions);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** Whether a converter wrote the log, over the files of another format. */
    public boolean isGenerated() {
        return GeneratedMetadata.isSignedByXTable(properties.keySet())
                || GeneratedMetadata.isOneLakes(scan, DELTA_LOG)
                || CommitHistory.hasGeneratedCommit(log);
    }

    public boolean hasUniForm() {
        return DeltaSettings.hasUniForm(properties, TableFormat.ICEBERG);
    }

    /** The time of the newest commit; unknown if it is gone. */
    public long updatedAt() {
        return snapshot.table().getLong(TableFields.SNAPSHOT_TIMESTAMP);
    }

    /** Whether the log names this file of the folder, as live or as removed. True if the log cannot tell. */
    public boolean hasLogged(String path) {
        int position = scan.listing().indexOf(path);
        return replay == null || position < 0 || replay.isNamed(position);
    }

    /** When the newest data file that the log does not name was written; unknown if there is none. */
    public long newestUnloggedFileAt() {
        TableFolders folders = folders(true);
        return scan.listing().files().stream()
                .filter(file ->
                        !hasLogged(file.path()) && !folders.isLog(file.path()) && folders.isPlaceOfData(file.path()))
                .mapToLong(Entry::modifiedAt)
                .max()
                .orElse(UNKNOWN);
    }

    /** Any Iceberg metadata in the folder counts as somebody else's. */
    public Snapshot finish() {
        return finish(false);
    }

    public Snapshot finishBesideGeneratedIceberg() {
        return finish(true);
    }

    private void describe() {
        snapshot.issues().addAll(log.issues());
        CommitHistory.record(log, snapshot);
        snapshot.table().set(TableFields.DELTA, deltaMembers());
        TableLayout layout = new TableLayout(snapshot, metadata);
        measureLog();
        Domain clustering = domains.get(Actions.CLUSTERING_DOMAIN);
        if (clustering != null && clustering.clusteringColumns() != null) {
            layout.setClusteringColumns(clustering.clusteringColumns());
        }
        if (log.isWhole()) {
            replay = findFiles(layout);
        }
        snapshot.table().set(TableFields.LAST_WRITE_AT, CommitHistory.lastWrite(log, snapshot));
    }

    private Snapshot finish(boolean hasGeneratedIceberg) {
        boolean isView = isGenerated()
                || (GeneratedMetadata.mayHaveUnreadOriginal(scan.listing())
                        && !DeltaSettings.hasUniForm(properties, TableFormat.HUDI));
        snapshot.table().set(TableFields.IS_GENERATED_VIEW, isView);
        TableFolders folders = folders(hasGeneratedIceberg);
        boolean isCurrent = replay != null && checkCurrent();
        if (replay != null && scan.listing().isComplete()) {
            // A view knows only some of its original's files, so the others are not dead.
            new DeltaStoredFiles(scan, snapshot, replay, folders, retention)
                    .record(isCurrent, protocol != null && !log.endsBeforeHint() && !isView);
        } else {
            List<Entry> files = scan.listing().files();
            StoredBytes.split(
                    scan.listing(),
                    snapshot,
                    StoredBytes.LOG_ONLY,
                    position -> folders.isLog(files.get(position).path()) ? Part.LOG : Part.UNEXPLAINED);
        }
        return snapshot;
    }

    private TableFolders folders(boolean hasGeneratedIceberg) {
        return new TableFolders(
                scan.listing(), metadata == null ? List.of() : metadata.partitionColumns(), hasGeneratedIceberg);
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

    private void measureLog() {
        LogListing listing = log.listing();
        snapshot.setTotals(TableFields.METADATA_FILE_COUNT, TableFields.METADATA_SIZE, listing.metadataFiles());
        long logRetention = metadata == null ? UNKNOWN : DeltaRetention.logRetention(properties);
        if (!isKnown(logRetention) || !log.isWhole()) {
            return;
        }
        long expiredSize = 0;
        for (Entry file : listing.before(log.baseVersion())) {
            long expiresAt = StoredBytes.agedAt(file.modifiedAt(), logRetention);
            if (expiresAt > scan.listedAt()) {
                snapshot.changesAt(expiresAt);
            } else {
                expiredSize += file.size();
            }
        }
        snapshot.table().set(TableFields.EXPIRED_LOG_SIZE, expiredSize);
    }

    private Replay findFiles(TableLayout layout) {
        long cutoff = isKnown(retention) ? scan.listedAt() - retention : UNKNOWN;
        Replay files = new Replay(scan, snapshot, layout, cutoff);
        files.run(log.state(), scan.workers());
        snapshot.outsideFiles().addAll(files.outsidePathsBesidesData());
        snapshot.table()
                .set(TableFields.RETENTION_CUTOFF, Struct.timeOrUnknown(cutoff))
                .set(TableFields.OUTSIDE_FILE_COUNT, files.outsideDataCount())
                .set(
                        TableFields.RETAINED_OUTSIDE_FILE_COUNT,
                        files.outsideDataCount() + snapshot.outsideFiles().size());
        return files;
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
