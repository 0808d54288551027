package io.pqax.storage;

import java.util.List;
import java.util.function.Consumer;

/**
 * A folder of some storage, for reading only. Paths are relative to it, with {@code /} between names, never escaped;
 * the empty path is the folder itself. A path that climbs out of it is refused. Safe for many threads.
 *
 * <p>Every method throws {@link StorageException}, after all the retries that are worth making: callers add none.
 */
public interface Store extends RangeReader {
    /** How a footprint names this folder: {@code abfss://container@host/folder}, unescaped, or the full local path. */
    String location();

    /** The store of a folder below this one. Makes no request. */
    Store at(String folder);

    /** The files and folders directly in a folder, in ordinal order of name. */
    List<Entry> children(String folder);

    /** Passes on every file below a folder, at any depth, in no set order. Of folders, only shortcuts are passed on. */
    void walk(String folder, Consumer<Entry> action);

    /** A whole file. */
    byte[] read(String path);
}
