package io.pqax.table.internal.iceberg;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.table.internal.MetadataFolders.DELTA_LOG;

import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.internal.Timestamps;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.StoredBytes;
import io.pqax.table.internal.StoredBytes.Part;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.parquet.ParquetProbe;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Splits what a table's folder stores into metadata, live files, files kept for time travel, and orphans. */
final class IcebergStoredFiles {
    /** The default of Iceberg's own removal of orphans. A younger file may belong to a write under way. */
    private static final Duration ORPHAN_AGE = Duration.ofDays(3);

    private static final List<String> OTHER_DATA_SUFFIXES = List.of(".orc", ".avro");

    private final TableScan scan;
    private final ReachableFiles reach;
    private final Snapshot snapshot;
    private final Row table;
    private final Set<String> declaredMetadata = new HashSet<>();
    private final Set<String> nestedTables;

    /** The orphans without a known suffix that turned out to be Parquet files. */
    private Set<Entry> probed = Set.of();

    IcebergStoredFiles(
            TableScan scan, TableMetadata metadata, TablePaths paths, ReachableFiles reach, Snapshot snapshot) {
        this.scan = scan;
        this.reach = reach;
        this.snapshot = snapshot;
        this.table = snapshot.table();
        this.nestedTables = scan.listing().nestedTables();

        metadata.previousFiles()
                .forEach(old -> declaredMetadata.add(paths.locate(old.file()).path()));
        metadata.statisticsFiles()
                .forEach(file -> declaredMetadata.add(paths.locate(file.path()).path()));
        metadata.partitionStatisticsFiles()
                .forEach(file -> declaredMetadata.add(paths.locate(file.path()).path()));
        declaredMetadata.add(metadata.metadataFileLocation());
    }

    /**
     * Records as much as the manifests that were read can prove.
     *
     * @param ownsItsFiles whether a file that no snapshot reaches is needed by nothing else
     */
    void record(boolean ownsItsFiles, @Nullable Retention retention) {
        snapshot.setTotals(TableFields.METADATA_FILE_COUNT, TableFields.METADATA_SIZE, select(this::isMetadata));
        // Time travel needs files elsewhere too, so the table that stores them must not reclaim any.
        contents(use -> true)
                .map(ReachableFiles.Content::place)
                .filter(TablePaths.Place::isOutside)
                .map(TablePaths.Place::path)
                .sorted()
                .forEach(snapshot.outsideFiles()::add);
        Set<Part> known = StoredBytes.LOG_ONLY;
        if (snapshot.files() != null) {
            known = StoredBytes.WITHOUT_DEAD;
            describeLive();
        }
        if (reach.isComplete()) {
            describeNonLive();
            table.set(
                    TableFields.RETAINED_OUTSIDE_FILE_COUNT,
                    snapshot.outsideFiles().size());
            known = ownsItsFiles && accountsForEveryFile() ? StoredBytes.ALL : known;
        }
        List<Entry> files = scan.listing().files();
        StoredBytes.split(scan.listing(), snapshot, known, position -> partOf(files.get(position)));
        if (known.contains(Part.RECLAIMABLE)) {
            describeOrphans();
            if (retention != null) {
                describeExpiry(retention);
            }
        }
    }

    private Part partOf(Entry file) {
        if (isLive(file)) {
            return Part.LIVE;
        }
        if (isMetadata(file) || file.path().startsWith(DELTA_LOG + "/")) {
            return Part.LOG;
        }
        if (isOrphan(file) && freeAt(file) <= scan.listedAt()) {
            return Part.RECLAIMABLE;
        }
        return isDead(file) ? Part.TIME_TRAVEL : Part.OTHER;
    }

    /** When a dead file's last snapshot may be expired, or when an orphan is old enough to be removed. */
    private long freeAt(Entry file) {
        ReachableFiles.Content content = reach.contents().get(file.path());
        return content == null
                ? StoredBytes.agedAt(file.modifiedAt(), ORPHAN_AGE.toMillis())
                : content.use().expiresAt();
    }

    /** Needs the current snapshot. */
    private void describeLive() {
        List<TablePaths.Place> live = contents(ReachableFiles.Use::isCurrent)
                .map(ReachableFiles.Content::place)
                .toList();
        table.set(
                TableFields.OUTSIDE_FILE_COUNT,
                live.stream().filter(TablePaths.Place::isOutside).count());
        if (!scan.listing().isComplete()) {
            return;
        }
        table.set(
                TableFields.MISSING_FILE_COUNT,
                live.stream().filter(this::isMissing).count());
        snapshot.checkFileSizes();
        probed = new ParquetProbe(scan, snapshot)
                .provenAmong(select(file -> isOrphan(file) && !isNested(file) && ParquetProbe.mayBeParquet(file)));
        List<Entry> unreferenced = select(file -> isDead(file) && isData(file) && !isNested(file));
        snapshot.setTotals(TableFields.UNREFERENCED_FILE_COUNT, TableFields.UNREFERENCED_FILE_SIZE, unreferenced);
    }

    /** Needs every snapshot. */
    private void describeNonLive() {
        List<ReachableFiles.Content> files = contents(use -> !use.isCurrent()).toList();
        long[] removedAt =
                files.stream().mapToLong(file -> file.use().removedAt()).toArray();
        table.set(TableFields.NON_LIVE_FILE_COUNT, files.size())
                .set(
                        TableFields.NON_LIVE_FILE_SIZE,
                        files.stream().mapToLong(ReachableFiles.Content::size).reduce(0, Unknown::plus))
                .set(
                        TableFields.NON_LIVE_OLDEST_REMOVED_AT,
                        Arrays.stream(removedAt).reduce(UNKNOWN, Unknown::least))
                .set(
                        TableFields.NON_LIVE_NEWEST_REMOVED_AT,
                        Arrays.stream(removedAt).reduce(UNKNOWN, Unknown::greatest));
    }

    /**
     * Whether a listed file that no snapshot reaches is surely unused. It is not when a live file is missing, or when
     * one that seems to be elsewhere has the name of such a file: either may be that file under another spelling.
     */
    private boolean accountsForEveryFile() {
        if (!scan.listing().isComplete() || table.getLong(TableFields.MISSING_FILE_COUNT) != 0) {
            return false;
        }
        Set<String> namesElsewhere = reach.contents().values().stream()
                .filter(content -> content.place().file() == null)
                .map(content -> content.place().path())
                .map(Entry::nameOf)
                .collect(Collectors.toSet());
        return select(file -> isOrphan(file) && namesElsewhere.contains(file.name()))
                .isEmpty();
    }

    private void describeOrphans() {
        StoredBytes.recordFreeTimes(snapshot, snapshot.timeTravel().stream().mapToLong(this::freeAt));
        snapshot.timeTravel().stream().filter(this::isOrphan).forEach(file -> snapshot.changesAt(freeAt(file)));
        boolean isShared = hasRivalMetadata()
                || snapshot.issues().stream().anyMatch(issue -> issue.code() == IssueCode.METADATA_ABANDONED);
        // An orphan of any age counts, since it may be old enough by the time that orphans are removed.
        long foreign = select(this::isOrphan).stream()
                .filter(file -> isShared || isNested(file) || !(isData(file) || isPuffin(file)))
                .count();
        // Removing orphans would list through a shortcut in the folder, and delete at its target.
        long shortcuts = scan.listing().shortcuts().stream()
                .filter(path -> !path.equals(DELTA_LOG))
                .count();
        table.set(TableFields.RETENTION_CUTOFF, scan.listedAt() - ORPHAN_AGE.toMillis())
                .set(TableFields.FOREIGN_FILE_COUNT, foreign + shortcuts);
    }

    /** The snapshots past their retention, and the stored bytes that only they reach, manifests included. */
    private void describeExpiry(Retention retention) {
        long size = Entry.totalSize(select(file -> {
            ReachableFiles.Content content = reach.contents().get(file.path());
            ReachableFiles.Use use = content == null ? reach.metadataFiles().get(file.path()) : content.use();
            return use != null && use.expiresAt() <= scan.listedAt();
        }));
        long cutoff = scan.listedAt() - retention.maxAge();
        table.set(TableFields.EXPIRED_SNAPSHOT_COUNT, retention.countExpired(scan.listedAt()))
                .set(TableFields.EXPIRED_SNAPSHOT_SIZE, size)
                .set(TableFields.EXPIRY_CUTOFF, Timestamps.fits(cutoff) ? cutoff : UNKNOWN);
        snapshot.changesAt(retention.nextChange());
    }

    private boolean isNested(Entry file) {
        return Listing.isBelowAny(nestedTables, file.path());
    }

    /** A metadata file as recent as this table's history, yet not part of it, may be another table's. */
    private boolean hasRivalMetadata() {
        List<Entry> files = MetadataFiles.all(scan);
        long oldest = files.stream()
                .filter(file -> declaredMetadata.contains(file.path()))
                .mapToLong(file -> MetadataFiles.version(file.name()))
                .min()
                .orElse(0);
        return files.stream()
                .anyMatch(file ->
                        !declaredMetadata.contains(file.path()) && MetadataFiles.version(file.name()) >= oldest);
    }

    private boolean isMetadata(Entry file) {
        return !reach.contents().containsKey(file.path())
                && (file.path().startsWith(MetadataFiles.FOLDER + "/")
                        || declaredMetadata.contains(file.path())
                        || reach.metadataFiles().containsKey(file.path()));
    }

    private boolean isLive(Entry file) {
        ReachableFiles.Content content = reach.contents().get(file.path());
        return content != null && content.use().isCurrent();
    }

    private boolean isDead(Entry file) {
        ReachableFiles.Content content = reach.contents().get(file.path());
        return content == null ? isOrphan(file) : !content.use().isCurrent();
    }

    private boolean isOrphan(Entry file) {
        return !reach.contents().containsKey(file.path()) && !isMetadata(file) && !isHidden(file);
    }

    private Stream<ReachableFiles.Content> contents(Predicate<ReachableFiles.Use> test) {
        return reach.contents().values().stream().filter(content -> test.test(content.use()));
    }

    private List<Entry> select(Predicate<Entry> test) {
        return scan.listing().files().stream().filter(test).toList();
    }

    private boolean isMissing(TablePaths.Place place) {
        return place.file() == null && !place.isOutside() && !scan.listing().isBehindShortcut(place.path());
    }

    /** Engines skip names that start with an underscore or a dot, other than partition folders. */
    private static boolean isHidden(Entry file) {
        return Stream.of(file.path().split("/", -1))
                .anyMatch(name -> (name.startsWith("_") || name.startsWith(".")) && !name.contains("="));
    }

    private boolean isData(Entry file) {
        return ParquetProbe.hasParquetSuffix(file.name())
                || OTHER_DATA_SUFFIXES.stream().anyMatch(file.name().toLowerCase(Locale.ROOT)::endsWith)
                || probed.contains(file)
                || (reach.contents().containsKey(file.path()) && ParquetProbe.mayBeParquet(file));
    }

    private static boolean isPuffin(Entry file) {
        return file.path().endsWith(".puffin");
    }
}
