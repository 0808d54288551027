package io.pqax.collect.internal.discover;

import io.pqax.internal.HeapGate;
import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import io.pqax.table.internal.ParseCache;
import org.jspecify.annotations.Nullable;

/** How a source's tables are found and read: from storage, or through a sharing server. */
public interface Lake {
    /** Throws {@link StorageException} if the source itself cannot be listed. */
    Discovered discover();

    /** Null if the folder was only presumed to be a table and shows no sign of being one: then search it. */
    @Nullable
    OpenedTable read(TableRef table, HeapGate gate, ParseCache cache);

    Discovered search(TableRef folder);

    /** The table's data files, for a step that did not read its snapshot. */
    RangeReader files(TableRef table);
}
