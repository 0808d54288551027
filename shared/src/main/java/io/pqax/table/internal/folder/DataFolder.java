package io.pqax.table.internal.folder;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.format.internal.Timestamps;
import io.pqax.storage.Entry;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.MetadataFolders;
import io.pqax.table.internal.Partition;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.StoredBytes;
import io.pqax.table.internal.StoredBytes.Part;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.parquet.FooterException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table that is nothing but the data files in a folder, whatever their format. */
public final class DataFolder {
    /** If this many of the newest files are unreadable, the older ones are not tried. */
    private static final int MAX_SCHEMA_ATTEMPTS = 10;

    private final TableScan scan;
    private final Listing listing;
    private final TableFormat format;
    private final List<Entry> oldestFirst;
    private final List<Entry> uncommitted = new ArrayList<>();
    private final List<Entry> otherFiles = new ArrayList<>();

    /** @param isCommitted whether the writer's commit protocol, if it has one, counts a data file */
    DataFolder(TableScan scan, TableFormat format, Predicate<Entry> isData, Predicate<Entry> isCommitted) {
        this.scan = scan;
        this.listing = scan.listing();
        this.format = format;
        this.oldestFirst = new ArrayList<>();
        for (Entry file : visibleFiles(listing)) {
            if (!isData.test(file)) {
                otherFiles.add(file);
            } else if (isCommitted.test(file)) {
                oldestFirst.add(file);
            } else {
                uncommitted.add(file);
            }
        }
        oldestFirst.sort(Comparator.comparingLong(Entry::modifiedAt).thenComparing(Entry::path));
    }

    /** The files that an engine would read as part of this folder, less those of any table inside it. */
    static List<Entry> visibleFiles(Listing listing) {
        Set<String> nested = listing.nestedTables();
        return listing.files().stream()
                .filter(file -> isVisible(file.name()) && !isInHiddenFolder(file.path()))
                .filter(file -> !Listing.isBelowAny(nested, file.path()))
                .toList();
    }

    /** Unknown if there is no file. */
    static long newestTime(List<Entry> files) {
        return files.stream()
                .mapToLong(Entry::modifiedAt)
                .filter(Timestamps::fits)
                .max()
                .orElse(UNKNOWN);
    }

    /** The part of a file that is not live. */
    static Part partOfOther(Entry file) {
        return file.path().startsWith(MetadataFolders.SPARK_SINK + "/") || DatabricksCommits.isMarker(file.name())
                ? Part.LOG
                : Part.OTHER;
    }

    /** Whether engines pass over a folder of this name. As in Spark, a partition's may start with an underscore. */
    public static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !isPartitionFolder(name));
    }

    /** Whether a folder is named {@code column=value}. */
    static boolean isPartitionFolder(String name) {
        return name.indexOf('=') > 0;
    }

    boolean hasNoDataFile() {
        return oldestFirst.isEmpty() && uncommitted.isEmpty();
    }

    List<Entry> oldestFirst() {
        return oldestFirst;
    }

    /** The footer of the newest file that has a readable one. */
    <T> @Nullable T readNewest(Function<Entry, T> reader, Consumer<Issue> failures) {
        List<Entry> files = oldestFirst.stream().filter(scan::mayOpen).toList();
        for (int age = 1; age <= Math.min(files.size(), MAX_SCHEMA_ATTEMPTS); age++) {
            Entry file = files.get(files.size() - age);
            try {
                return reader.apply(file);
            } catch (FooterException failure) {
                failures.accept(failure.toIssue(file.path()));
            }
        }
        return null;
    }

    /**
     * Adds the files and their partitions, whose columns follow those that the snapshot has.
     *
     * @param rowCounts by position in {@link #oldestFirst()}
     */
    void addFiles(Snapshot snapshot, IntToLongFunction rowCounts) {
        List<@Nullable Partition> partitions = new HivePartitions(snapshot).assign(oldestFirst);
        List<DataFile> files = new ArrayList<>(oldestFirst.size());
        for (int index = 0; index < oldestFirst.size(); index++) {
            Entry file = oldestFirst.get(index);
            files.add(new DataFile(
                    file.path(),
                    file.path(),
                    /* isOutside= */ false,
                    format.label(),
                    file.size(),
                    file,
                    file.modifiedAt(),
                    rowCounts.applyAsLong(index),
                    /* deletedRowCount= */ 0,
                    /* deletionVectorSize= */ UNKNOWN,
                    partitions.get(index),
                    /* sortOrder= */ UNKNOWN,
                    /* clusteringProvider= */ null,
                    /* isVOrdered= */ null));
        }
        snapshot.setFiles(files);
        reportOtherFiles(snapshot);
        snapshot.setTotals(TableFields.UNREFERENCED_FILE_COUNT, TableFields.UNREFERENCED_FILE_SIZE, uncommitted);
        snapshot.table().set(TableFields.LAST_WRITE_AT, newestTime(oldestFirst));
        BitSet live = new BitSet();
        oldestFirst.forEach(file -> live.set(listing.indexOf(file.path())));
        StoredBytes.split(
                listing,
                snapshot,
                StoredBytes.ALL,
                position -> live.get(position)
                        ? Part.LIVE
                        : partOfOther(listing.files().get(position)));
    }

    private void reportOtherFiles(Snapshot snapshot) {
        if (!otherFiles.isEmpty()) {
            snapshot.report(
                    IssueCode.FORMAT_UNKNOWN,
                    null,
                    "Files that are not " + format.label() + " count as the folder's other bytes: " + otherFiles.size()
                            + " of " + Entry.totalSize(otherFiles) + " bytes in all. Move them out of the table.");
        }
    }

    static boolean isVisible(String fileName) {
        return !fileName.startsWith(".") && !fileName.startsWith("_");
    }

    private static boolean isInHiddenFolder(String path) {
        for (int start = 0, end; (end = path.indexOf('/', start)) >= 0; start = end + 1) {
            if (isHidden(path.substring(start, end))) {
                return true;
            }
        }
        return false;
    }
}
