package io.pqax.collect.internal.discover;

import io.pqax.format.fields.IssueCode;
import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Issue;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableFormats;
import java.util.Arrays;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A table's snapshot, and the way to its data files.
 *
 * @param versions tells a file from one that replaced it; {@code UNKNOWN} if nothing does
 * @param fingerprint equal for a table and a shortcut to it, but not for a copy of it
 */
public record OpenedTable(
        Snapshot snapshot,
        ToLongFunction<DataFile> versions,
        RangeReader files,
        @Nullable String fingerprint) {
    /** The snapshot of a table of which nothing is known but why. */
    public static Snapshot unread(Issue why) {
        Snapshot snapshot = new Snapshot(TableFormats.ASSUMED);
        snapshot.issues().add(why);
        return snapshot;
    }

    /** The message of any other exception may quote what was being parsed, so only its kind is given. */
    public static Issue explain(Throwable failure) {
        if (failure instanceof StorageException storage) {
            return Issue.of(IssueCode.TABLE_NOT_READ, null, "", storage);
        }
        String message = failure instanceof OutOfMemoryError
                ? "The table's metadata does not fit in memory. Give the JVM a larger heap (-Xmx)."
                : "The table's metadata could not be read ("
                        + failure.getClass().getSimpleName() + " in "
                        + Arrays.stream(failure.getStackTrace())
                                .findFirst()
                                .map(String::valueOf)
                                .orElse("the JVM") + ").";
        return new Issue(IssueCode.TABLE_NOT_READ, null, message);
    }
}
