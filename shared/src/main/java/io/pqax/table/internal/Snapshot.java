package io.pqax.table.internal;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.TableSchema;
import io.pqax.format.Unknown;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.storage.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table, in the same terms whatever its format.
 *
 * <p>The format's reader writes what only it knows straight into {@link #rows()}: the table's description, history and
 * dead files, and its {@code columns}, partition specs, sort orders and {@code commits} (oldest first), with any column
 * totals that its metadata gives. The collector adds the table's name and place, all that follows from {@link #files()}
 * and their footers, the {@code operations}, and the masks that keep data values out.
 */
public final class Snapshot {
    /** The id of the one row in {@code tables}. */
    public static final long TABLE_ID = 1;

    /** Where the table's columns come from, which decides how a footer's leaves are matched to them. */
    public enum Columns {
        /** The schema is declared, and a leaf that matches none of its columns is stale. */
        DECLARED,
        /** The schema could not be read, so nothing can be called stale. */
        UNKNOWN,
        /** There is no schema but that of the files: every footer read adds to the columns. */
        FROM_FILES
    }

    private final RowSet rows = new RowSet();
    private final Row table;
    private final List<Issue> issues = new ArrayList<>();
    private final List<String> hiddenColumns = new ArrayList<>();
    private final List<DeleteFile> deleteFiles = new ArrayList<>();
    private final List<Entry> reclaimable = new ArrayList<>();
    private final List<String> outsideFiles = new ArrayList<>();
    private final List<Entry> timeTravel = new ArrayList<>();
    private long validUntil = Long.MAX_VALUE;
    private Columns columns = Columns.UNKNOWN;
    private @Nullable List<DataFile> files;

    public Snapshot(TableFormat format) {
        this.table = rows.add(TableFields.SCHEMA).set(TableFields.FORMAT, format.label());
    }

    public RowSet rows() {
        return rows;
    }

    public Row table() {
        return table;
    }

    /** Appends a row to a table that has a {@code table} field, which is set. */
    @SuppressWarnings("unchecked") // Every field of this name is a reference.
    public Row addChild(TableSchema schema) {
        return rows.add(schema).set((Field<Long>) Objects.requireNonNull(schema.find("table")), TABLE_ID);
    }

    /** Sets two fields of the table's row: how many files these are, and their bytes. */
    public void setTotals(Field<Long> count, Field<Long> size, List<Entry> stored) {
        table.set(count, stored.size()).set(size, Entry.totalSize(stored));
    }

    /** The live files; null when they are unknown. */
    public @Nullable List<DataFile> files() {
        return files;
    }

    public void setFiles(List<DataFile> liveFiles) {
        this.files = liveFiles;
    }

    /** Counts the live files whose recorded size the listing contradicts, and blames the metadata. */
    public void checkFileSizes() {
        List<DataFile> wrong = Objects.requireNonNull(files).stream()
                .filter(file -> Unknown.isKnown(file.size()) && file.size() != file.storedSize())
                .sorted(Comparator.comparing(DataFile::path))
                .toList();
        table.set(TableFields.WRONG_SIZE_FILE_COUNT, wrong.size());
        if (!wrong.isEmpty()) {
            DataFile first = wrong.get(0);
            report(
                    IssueCode.FILE_SIZE_WRONG,
                    first.path(),
                    "The table's log records " + first.size() + " bytes for this file, but storage holds "
                            + first.storedSize() + ". Files with a wrong size: " + wrong.size()
                            + ". Engines that trust the log fail on them. Rewrite them, or restore the originals.");
        }
    }

    public Columns columns() {
        return columns;
    }

    public void setColumns(Columns origin) {
        this.columns = origin;
    }

    /** Top-level names in footers that the table needs but does not declare, such as row tracking's. Add to it. */
    public List<String> hiddenColumns() {
        return hiddenColumns;
    }

    /** Add to it. */
    public List<DeleteFile> deleteFiles() {
        return deleteFiles;
    }

    /** The files counted in {@link TableFields#RECLAIMABLE_SIZE}, of which a clone may yet use some. */
    public List<Entry> reclaimable() {
        return reclaimable;
    }

    /** The files counted in {@link TableFields#TIME_TRAVEL_SIZE}. With the reclaimable, they are all dead files. */
    public List<Entry> timeTravel() {
        return timeTravel;
    }

    /**
     * The time before which an unchanged listing gives this same snapshot, except that
     * {@link TableFields#RETENTION_CUTOFF} and {@link TableFields#EXPIRY_CUTOFF} move with the clock.
     * {@link Long#MAX_VALUE} if nothing is due to change.
     */
    public long validUntil() {
        return validUntil;
    }

    /** Notes that a figure will be another from this time on. */
    public void changesAt(long time) {
        validUntil = Math.min(validUntil, time);
    }

    /**
     * Absolute paths of what any retained version needs outside the folder. Live data files may be left out, since
     * {@link #files()} has them. Add to it.
     */
    public List<String> outsideFiles() {
        return outsideFiles;
    }

    public List<Issue> issues() {
        return issues;
    }

    public void report(IssueCode code, @Nullable String path, String message) {
        issues.add(new Issue(code, path, message));
    }
}
