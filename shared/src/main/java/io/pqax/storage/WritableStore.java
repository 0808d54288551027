package io.pqax.storage;

import java.nio.file.Path;

/** A store of our own output. A file becomes visible whole or not at all, and its folders are made as needed. */
public interface WritableStore extends PagedStore {
    @Override
    WritableStore at(String folder);

    /** Creates or replaces a file. */
    void put(String path, byte[] content);

    /** Creates a file; false if it exists. A retried put that meets its own first attempt counts as created. */
    boolean putIfAbsent(String path, byte[] content);

    /** Like {@link #putIfAbsent}, for content that must not pass through the heap. */
    boolean uploadIfAbsent(String path, Path file);

    /** Copies a file to the local disk, replacing {@code file}. */
    void download(String path, Path file);

    /** The file's entry, with its name for a path. Throws {@code MISSING} if there is none. */
    Entry describe(String path);

    /** Deletes a file if it exists. */
    void delete(String path);

    /** Deletes a folder and all below it, if it exists. */
    void deleteFolder(String folder);
}
