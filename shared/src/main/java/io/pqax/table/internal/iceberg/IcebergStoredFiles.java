package io.pqax.table.internal.iceberg;

import static io.pqax.format.Unknown.UNKNOWN;
import static io.pqax.table.internal.MetadataFolders.DELTA_LOG;

import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.TableFields;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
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

/** Splits what a table's folder stores into metadata, live files, files kept for time travel, and orphans. */
final class IcebergStoredFiles {
    /** The default of Iceberg's own removal of orphans. A younger file may belong to a write under way. */
    private static final Duration ORPHAN_AGE = Duration.ofDays(3);

    private static final List<String> DATA_SUFFIXES = List.of(".parquet", ".orc", ".avro");

    private final TableScan scan;
    private final Reach reach;
    private final Snapshot snapshot;
    private final Row table;
    private final Set<String> declaredMetadata = new HashSet<>();
    private final Set<String> nestedTables;
    private final Set<String> shortcuts;

    IcebergStoredFiles(TableScan scan, TableMetadata metadata, TablePaths paths, Reach reach, Snapshot snapshot) {
        this.scan = scan;
        this.reach = reach;
        this.snapshot = snapshot;
        this.table = snapshot.table();
        this.nestedTables = scan.listing().nestedTables();
        this.shortcuts = Set.copyOf(scan.listing().shortcuts());
        metadata.previousFiles()
                .forEach(old -> declaredMetadata.add(paths.locate(old.file()).path()));
        metadata.statisticsFiles()
                .forEach(file -> declaredMetadata.add(paths.locate(file.path()).path()));
        metadata.partitionStatisticsFiles()
                .forEach(file -> declaredMetadata.add(paths.locate(file.path()).path()));
        declaredMetadata.add(metadata.metadataFileLocation());
    }

    /** Needs only the metadata file. */
    void describeMetadata() {
        List<Entry> files = select(this::isMetadata);
        snapshot.setTotals(TableFields.METADATA_FILE_COUNT, TableFields.METADATA_SIZE, files);
        table.set(
                TableFields.LOG_SIZE,
                Entry.totalSize(files) + Entry.totalSize(scan.listing().below(DELTA_LOG)));
    }

    /** Needs the current snapshot. */
    void describeLive() {
        List<TablePaths.Place> live =
                contents(Reach.Use::isCurrent).map(Reach.Content::place).toList();
        table.set(
                TableFields.OUTSIDE_FILE_COUNT,
                live.stream().filter(TablePaths.Place::isOutside).count());
        if (scan.listing().isComplete()) {
            table.set(
                    TableFields.MISSING_FILE_COUNT,
                    live.stream().filter(IcebergStoredFiles::isMissing).count());
            table.set(TableFields.STORED_LIVE_SIZE, Entry.totalSize(select(this::isLive)));
            List<Entry> unreferenced =
                    select(file -> isDead(file) && isData(file) && !Listing.isBelowAny(nestedTables, file.path()));
            snapshot.setTotals(TableFields.UNREFERENCED_FILE_COUNT, TableFields.UNREFERENCED_FILE_SIZE, unreferenced);
        }
    }

    /** Needs every snapshot. */
    void describeNonLive() {
        List<Reach.Content> files = contents(use -> !use.isCurrent()).toList();
        long[] removedAt =
                files.stream().mapToLong(file -> file.use().removedAt()).toArray();
        table.set(TableFields.NON_LIVE_FILE_COUNT, files.size())
                .set(
                        TableFields.NON_LIVE_FILE_SIZE,
                        files.stream().mapToLong(Reach.Content::size).reduce(0, Unknown::plus))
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
    boolean accountsForEveryFile() {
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

    void describeOrphans() {
        long cutoff = scan.listedAt() - ORPHAN_AGE.toMillis();
        Predicate<Entry> isReclaimable = file -> isOrphan(file) && file.modifiedAt() < cutoff;
        List<Entry> reclaimable = select(isReclaimable);
        snapshot.reclaimable().addAll(reclaimable);
        snapshot.setTotals(TableFields.RECLAIMABLE_FILE_COUNT, TableFields.RECLAIMABLE_SIZE, reclaimable);
        List<Entry> waiting = select(file -> isDead(file) && !isReclaimable.test(file));
        snapshot.setTotals(TableFields.TIME_TRAVEL_FILE_COUNT, TableFields.TIME_TRAVEL_SIZE, waiting);
        boolean isShared = hasRivalMetadata();
        long foreign = reclaimable.stream()
                .filter(file ->
                        isShared || Listing.isBelowAny(nestedTables, file.path()) || !(isData(file) || isPuffin(file)))
                .count();
        // Removing orphans would list through a shortcut in the folder, and delete at its target.
        table.set(TableFields.RETENTION_CUTOFF, cutoff).set(TableFields.FOREIGN_FILE_COUNT, foreign + shortcuts.size());
    }

    /** The stored bytes that only snapshots past their retention reach, manifests included. */
    long expiredSize() {
        return Entry.totalSize(select(file -> {
            Reach.Content content = reach.contents().get(file.path());
            Reach.Use use = content == null ? reach.metadataFiles().get(file.path()) : content.use();
            return use != null && !use.isKept();
        }));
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
        Reach.Content content = reach.contents().get(file.path());
        return content != null && content.use().isCurrent();
    }

    private boolean isDead(Entry file) {
        Reach.Content content = reach.contents().get(file.path());
        return content == null ? isOrphan(file) : !content.use().isCurrent();
    }

    private boolean isOrphan(Entry file) {
        return !reach.contents().containsKey(file.path())
                && !isMetadata(file)
                && !isHidden(file)
                && !Listing.isBelowAny(shortcuts, file.path());
    }

    private Stream<Reach.Content> contents(Predicate<Reach.Use> test) {
        return reach.contents().values().stream().filter(content -> test.test(content.use()));
    }

    private List<Entry> select(Predicate<Entry> test) {
        return scan.listing().files().stream().filter(test).toList();
    }

    private static boolean isMissing(TablePaths.Place place) {
        return place.file() == null && !place.isOutside();
    }

    /** Engines skip names that start with an underscore or a dot, other than partition folders. */
    private static boolean isHidden(Entry file) {
        return Stream.of(file.path().split("/", -1))
                .anyMatch(name -> (name.startsWith("_") || name.startsWith(".")) && !name.contains("="));
    }

    private static boolean isData(Entry file) {
        return DATA_SUFFIXES.stream().anyMatch(file.name().toLowerCase(Locale.ROOT)::endsWith);
    }

    private static boolean isPuffin(Entry file) {
        return file.path().endsWith(".puffin");
    }
}
