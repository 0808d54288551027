package io.pqax.table.internal.delta;

import io.pqax.storage.Entry;
import io.pqax.table.internal.Listing;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the files that a log names, whatever their spelling, so that a fact about each takes one bit. A listed file
 * has its position in the listing, and shares the listing's path. The others follow.
 */
final class PathIndex {
    private final String table;
    private final Listing listing;
    private final int listed;
    private final Map<String, Integer> otherIds = new HashMap<>();
    private final List<String> others = new ArrayList<>();
    private final BitSet outside = new BitSet();

    PathIndex(String table, Listing listing) {
        this.table = table;
        this.listing = listing;
        this.listed = listing.files().size();
    }

    /** The position in the listing; negative if the file is not there. Safe beside any other call. */
    int positionOf(String decodedPath) {
        String relative = LogPaths.relative(table, decodedPath);
        return relative == null ? -1 : listing.indexOf(relative);
    }

    int idOf(String decodedPath) {
        int position = positionOf(decodedPath);
        if (position >= 0) {
            return position;
        }
        String relative = LogPaths.relative(table, decodedPath);
        String path = relative == null ? LogPaths.absolute(table, decodedPath) : relative;
        Integer known = otherIds.putIfAbsent(path, listed + others.size());
        if (known != null) {
            return known;
        }
        int id = listed + others.size();
        others.add(path);
        outside.set(id, relative == null);
        return id;
    }

    /** Relative to the table, or absolute if outside. */
    String path(int id) {
        return isListed(id) ? listing.files().get(id).path() : others.get(id - listed);
    }

    /** Null if the file is not in the listing. */
    @Nullable
    Entry entry(int id) {
        return isListed(id) ? listing.files().get(id) : null;
    }

    /** Whether the file should be in the listing, and is not. */
    boolean isMissing(int id) {
        return !isListed(id) && !isOutside(id) && !listing.isBehindShortcut(path(id));
    }

    private boolean isListed(int id) {
        return id < listed;
    }

    boolean isOutside(int id) {
        return outside.get(id);
    }

    IntStream outsideIds() {
        return outside.stream();
    }
}
