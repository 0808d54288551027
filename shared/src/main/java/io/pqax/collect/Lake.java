package io.pqax.collect;

import io.pqax.snapshot.ParseCache;
import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import org.jspecify.annotations.Nullable;

/** How a source's tables are found and read: from storage, or through a sharing server. */
interface Lake {
    /** Throws {@link StorageException} if the source itself cannot be listed. */
    Found discover();

    /** Null if the folder was only presumed to be a table and shows no sign of being one: then search it. */
    @Nullable
    Reading read(TableRef table, HeapGate gate, ParseCache cache);

    Found search(TableRef folder);

    /** The table's data files, for a step that did not read its snapshot. */
    RangeReader files(TableRef table);
}
