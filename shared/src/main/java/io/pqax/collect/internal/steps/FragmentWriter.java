package io.pqax.collect.internal.steps;

import io.pqax.collect.internal.cache.TableCache;
import io.pqax.collect.internal.work.Fragment;
import io.pqax.collect.internal.work.Place;
import io.pqax.collect.internal.work.WorkPacker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Stores the parts of one table's fragment: in the work files for tonight, and in the cache for later nights. */
final class FragmentWriter implements Consumer<byte[]> {
    private final WorkPacker work;
    private final TableCache cache;
    private final List<Place> parts = new ArrayList<>();

    FragmentWriter(WorkPacker work, TableCache cache) {
        this.work = work;
        this.cache = cache;
    }

    @Override
    public void accept(byte[] part) {
        parts.add(work.add(part));
        cache.keepResultPart(part);
    }

    /** @param validUntil the end of the time in which an equal listing gives the same fragment */
    Fragment finish(Fragment.Facts facts, long validUntil) {
        cache.keepResult(facts, validUntil);
        return new Fragment(facts, parts, 0);
    }
}
