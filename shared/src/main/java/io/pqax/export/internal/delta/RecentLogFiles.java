package io.pqax.export.internal.delta;

import io.pqax.internal.Memory;
import io.pqax.storage.Entry;
import io.pqax.storage.Store;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The commits and checkpoints that this process read last. Kernel reads a table's log several times for each append,
 * and a night of many sources appends to the same tables again and again. Safe for many threads.
 */
final class RecentLogFiles {
    private static final long MAX_BYTES = Math.min(8 << 20, Memory.HEAP / 64);

    private final Map<String, byte[]> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);
    private long size;

    /** @param listed the file's entry in a listing, whose version tells it from any other that had its name */
    byte[] read(Store store, String path, Entry listed) {
        String key = store.location() + "/" + path + " " + listed.size() + " " + listed.version();
        byte[] known = find(key);
        return known != null ? known : keep(key, store.read(path));
    }

    private synchronized byte @Nullable [] find(String key) {
        return leastRecentFirst.get(key);
    }

    private synchronized byte[] keep(String key, byte[] content) {
        if (content.length < MAX_BYTES && leastRecentFirst.putIfAbsent(key, content) == null) {
            size += content.length;
        }
        for (Iterator<byte[]> oldest = leastRecentFirst.values().iterator(); size > MAX_BYTES; oldest.remove()) {
            size -= oldest.next().length;
        }
        return content;
    }
}
