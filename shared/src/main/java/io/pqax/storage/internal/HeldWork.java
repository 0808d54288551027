package io.pqax.storage.internal;

import io.pqax.internal.Json;
import io.pqax.internal.Memory;
import io.pqax.storage.WritableStore;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The records and the first files of a {@link WorkFolder} that no other process needs yet, by their paths. */
final class HeldWork {
    /** Eight runs may be starting at once. */
    private static final long MOST_FILE_BYTES = Memory.HEAP / 128;

    private final Map<String, Object> records = new LinkedHashMap<>();
    private final Map<String, byte[]> files = new HashMap<>();
    private long fileBytes;

    /** False if there is one already. */
    synchronized boolean addRecord(String path, Object value) {
        return records.putIfAbsent(path, value) == null;
    }

    synchronized @Nullable Object record(String path) {
        return records.get(path);
    }

    synchronized List<String> recordPaths() {
        return List.copyOf(records.keySet());
    }

    /** Whether a file of this path is held now. False if there is no room. */
    synchronized boolean addFile(String path, byte[] content) {
        if (fileBytes + content.length <= MOST_FILE_BYTES && files.putIfAbsent(path, content) == null) {
            fileBytes += content.length;
        }
        return files.containsKey(path);
    }

    synchronized byte @Nullable [] file(String path) {
        return files.get(path);
    }

    /** A record names files and builds on the records before it, so it is written after those, and only if they won. */
    synchronized boolean writeTo(WritableStore store) {
        files.forEach(store::put);
        return records.entrySet().stream()
                .allMatch(record -> store.putIfAbsent(record.getKey(), Json.bytes(record.getValue())));
    }
}
