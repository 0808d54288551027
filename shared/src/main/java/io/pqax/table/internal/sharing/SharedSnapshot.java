package io.pqax.table.internal.sharing;

import io.pqax.format.Unknown;
import io.pqax.storage.Entry;
import io.pqax.storage.RangeReader;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Snapshot;

/** A shared table's snapshot, and the reader of its files, which takes a {@link DataFile#path()}. */
public record SharedSnapshot(Snapshot snapshot, RangeReader reader) {
    /** The file's key in the footer cache. Delta never reuses a path; the time is for a table that was made anew. */
    public static Entry entry(DataFile file) {
        return new Entry(file.path(), Entry.Kind.FILE, file.size(), 0, Unknown.orElse(file.modifiedAt(), 0));
    }
}
