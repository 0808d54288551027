package io.pqax.storage.internal;

import io.pqax.internal.Json;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the steps of one run leave files and small records for each other. A record is written once, and must not
 * change afterwards. Safe for many threads.
 */
public final class WorkFolder {
    private final WritableStore root;
    private final String prefix;

    /** Null if everything goes to the store at once. */
    private final @Nullable HeldWork held;

    private WorkFolder(WritableStore root, String prefix, @Nullable HeldWork held) {
        this.root = root;
        this.prefix = prefix;
        this.held = held;
    }

    /** For steps in different processes. */
    public static WorkFolder shared(WritableStore store) {
        return new WorkFolder(store, "", null);
    }

    /** For steps in this process. Its records stay objects, and only the files that outgrow a little heap are stored. */
    public static WorkFolder ofThisProcess(WritableStore store) {
        return new WorkFolder(store, "", new HeldWork());
    }

    /**
     * Stores all that is held, so that other processes can go on with the run. False if another attempt at the same
     * steps got there first; what they asked for is then void, and they must be done again on a {@link #shared} folder.
     */
    public boolean share() {
        return held == null || held.writeTo(root);
    }

    public WorkFolder at(String folder) {
        return new WorkFolder(root, prefix + folder + "/", held);
    }

    /** For a name that no other attempt uses. */
    public void putFile(String name, byte[] content) {
        if (held == null || !held.addFile(prefix + name, content)) {
            root.put(prefix + name, content);
        }
    }

    /** Always stored, since another attempt may write the same name. */
    public void putFileIfAbsent(String name, byte[] content) {
        root.putIfAbsent(prefix + name, content);
    }

    public byte[] readFile(String name) {
        byte[] content = held == null ? null : held.file(prefix + name);
        return content == null ? root.read(prefix + name) : content;
    }

    public byte[] readFile(String name, int offset, int length) {
        byte[] content = held == null ? null : held.file(prefix + name);
        return content == null
                ? root.read(prefix + name, offset, length)
                : Arrays.copyOfRange(content, offset, offset + length);
    }

    /** Writes a record unless there is one, and gives the one that is there now. */
    public <T> T firstToWrite(String name, T value, Class<T> type) {
        boolean isFirst = held != null
                ? held.addRecord(prefix + name, value)
                : root.putIfAbsent(prefix + name, Json.bytes(value));
        return isFirst ? value : read(name, type);
    }

    /** Throws {@link StorageException} with {@code MISSING} if there is no such record. */
    public <T> T read(String name, Class<T> type) {
        if (held == null) {
            return Json.read(root.read(prefix + name), type);
        }
        Object value = held.record(prefix + name);
        if (value == null) {
            throw new StorageException(StorageException.Reason.MISSING, "A work file is missing.");
        }
        return type.cast(value);
    }

    /** The names of the records in this folder, in order. */
    public List<String> names() {
        if (held != null) {
            return held.recordPaths().stream()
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
