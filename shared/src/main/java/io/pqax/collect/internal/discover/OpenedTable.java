package io.pqax.collect.internal.discover;

import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.storage.Entry;
import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableFormats;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table's snapshot, and the way to its data files.
 *
 * @param stored the entry under which a live file is listed; null if it is not
 * @param fingerprint equal for a table and a shortcut to it, but not for a copy of it
 */
public record OpenedTable(
        Snapshot snapshot,
        Function<DataFile, @Nullable Entry> stored,
        RangeReader files,
        @Nullable String fingerprint) {

    public static final Issue OVER_HEAP = new Issue(
            IssueCode.TABLE_NOT_READ,
            null,
            "The table's metadata does not fit in memory. Give the JVM a larger heap (-Xmx).");

    /** The snapshot of a table of which nothing is known but why, and the bytes that were listed. */
    public static Snapshot unread(TableRef table, Issue why) {
        Snapshot snapshot = new Snapshot(TableFormats.ASSUMED);
        snapshot.issues().add(why);
        ListedFiles listed = table.listed();
        if (listed != null) {
            snapshot.table()
                    .set(TableFields.STORED_FILE_COUNT, listed.fileCount())
                    .set(TableFields.STORED_SIZE, listed.size())
                    .set(TableFields.UNEXPLAINED_SIZE, listed.size());
        }
        return snapshot;
    }

    /** The message of any other exception may quote what was being parsed, so only its kind is given. */
    public static Issue explain(Throwable failure) {
        if (failure instanceof StorageException storage) {
            return Issue.of(IssueCode.TABLE_NOT_READ, null, "", storage);
        }
        String place = Arrays.stream(failure.getStackTrace())
                .findFirst()
                .map(String::valueOf)
                .orElse("the JVM");
        return new Issue(
                IssueCode.TABLE_NOT_READ,
                null,
                "The table's metadata could not be read (" + failure.getClass().getSimpleName() + " in " + place
                        + ").");
    }
}
