package io.pqax.collect.internal.listing;

import io.pqax.storage.Entry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the entries of one page, and then says what remains to be listed. */
interface PageHandler {
    void accept(Entry entry);

    /** The continuation is null after the last page. */
    List<ListingTask> followUps(@Nullable String continuation);
}
