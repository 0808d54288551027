package io.pqax.storage;

/** Reads parts of files. Safe for many threads. */
public interface RangeReader {
    /**
     * Exactly {@code length} bytes.
     *
     * @throws StorageException with {@code OUT_OF_RANGE} if the file ends earlier
     */
    byte[] read(String path, long offset, int length);
}
