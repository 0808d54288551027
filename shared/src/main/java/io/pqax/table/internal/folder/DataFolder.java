package io.pqax.table.internal.folder;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.fields.IssueCode;
import io.pqax.format.fields.TableFields;
import io.pqax.storage.Entry;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Partition;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.parquet.FooterException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table that is nothing but the data files in a folder, whatever their format. */
public final class DataFolder {
    /** A folder in which this many of the newest files fail is not worth a request for each of the others in turn. */
    private static final int MAX_SCHEMA_ATTEMPTS = 10;

    private final String format;
    private final List<Entry> oldestFirst = new ArrayList<>();
    private final List<Entry> otherFiles = new ArrayList<>();

    DataFolder(TableScan scan, String format, Predicate<String> isDataFile) {
        this.format = format;
        for (Entry file : scan.listing().files()) {
            if (isVisible(file.name()) && !isInHiddenFolder(file.path())) {
                (isDataFile.test(file.name()) ? oldestFirst : otherFiles).add(file);
            }
        }
        oldestFirst.sort(Comparator.comparingLong(Entry::modifiedAt).thenComparing(Entry::path));
    }

    /** Whether engines pass over a folder of this name. As in Spark, a partition's may start with an underscore. */
    public static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !isPartitionFolder(name));
    }

    /** Whether a folder is named {@code column=value}. */
    public static boolean isPartitionFolder(String name) {
        return name.indexOf('=') > 0;
    }

    static boolean isVisibleFile(String name, String extension) {
        return isVisible(name)
                && name.regionMatches(true, name.length() - extension.length(), extension, 0, extension.length());
    }

    List<Entry> oldestFirst() {
        return oldestFirst;
    }

    /** The footer of the newest file that has a readable one. */
    <T> @Nullable T readNewest(Function<Entry, T> reader, Consumer<Issue> failures) {
        for (int age = 1; age <= Math.min(oldestFirst.size(), MAX_SCHEMA_ATTEMPTS); age++) {
            Entry file = oldestFirst.get(oldestFirst.size() - age);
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
                    format,
                    file.size(),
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
        snapshot.table().set(TableFields.UNREFERENCED_FILE_COUNT, 0).set(TableFields.UNREFERENCED_FILE_SIZE, 0);
    }

    private void reportOtherFiles(Snapshot snapshot) {
        if (!otherFiles.isEmpty()) {
            snapshot.report(
                    IssueCode.FORMAT_UNKNOWN,
                    otherFiles.get(0).path(),
                    "Files not named as " + format + " files are not counted: " + otherFiles.size() + " of "
                            + Entry.totalSize(otherFiles) + " bytes in all, this being the"
                            + " first. Rename them, or move them out of the table.");
        }
    }

    private static boolean isVisible(String fileName) {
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
