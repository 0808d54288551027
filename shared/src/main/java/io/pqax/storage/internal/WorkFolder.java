package io.pqax.storage.internal;

import io.pqax.internal.Json;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Where the steps of one run leave files and small records for each other. A record is written once, and must not
 * change afterwards. Safe for many threads.
 */
public final class WorkFolder {
    private final WritableStore root;
    private final String prefix;

    /** By path; null if the records are stored as JSON. */
    private final @Nullable Map<String, Object> inMemory;

    private WorkFolder(WritableStore root, String prefix, @Nullable Map<String, Object> inMemory) {
        this.root = root;
        this.prefix = prefix;
        this.inMemory = inMemory;
    }

    /** For steps in different processes. */
    public static WorkFolder shared(WritableStore store) {
        return new WorkFolder(store, "", null);
    }

    /** For steps in this process. Its records stay objects, since starting Jackson takes a third of a short run. */
    public static WorkFolder ofThisProcess(WritableStore store) {
        return new WorkFolder(store, "", new ConcurrentHashMap<>());
    }

    public WorkFolder at(String folder) {
        return new WorkFolder(root, prefix + folder + "/", inMemory);
    }

    /** The store of a subfolder for files. */
    public WritableStore files(String folder) {
        return root.at(prefix + folder);
    }

    /** Writes a record unless there is one, and gives the one that is there now. */
    public <T> T firstToWrite(String name, T value, Class<T> type) {
        boolean isFirst = inMemory != null
                ? inMemory.putIfAbsent(prefix + name, value) == null
                : root.putIfAbsent(prefix + name, Json.bytes(value));
        return isFirst ? value : read(name, type);
    }

    /** Throws {@link StorageException} with {@code MISSING} if there is no such record. */
    public <T> T read(String name, Class<T> type) {
        if (inMemory == null) {
            return Json.read(root.read(prefix + name), type);
        }
        Object value = inMemory.get(prefix + name);
        if (value == null) {
            throw new StorageException(StorageException.Reason.MISSING, "A work file is missing.");
        }
        return type.cast(value);
    }

    /** The names of the records in this folder, in order. */
    public List<String> names() {
        if (inMemory != null) {
            return inMemory.keySet().stream()
                    .filter(path -> path.startsWith(prefix))
                    .map(path -> path.substring(prefix.length()))
                    .sorted()
                    .toList();
        }
        return OwnFiles.ifThere(() -> root.children(prefix.replaceFirst("/$", ""))).orElse(List.of()).stream()
                .map(Entry::path)
                // A local store writes through hidden files.
                .filter(name -> !name.startsWith("."))
                .toList();
    }
}
