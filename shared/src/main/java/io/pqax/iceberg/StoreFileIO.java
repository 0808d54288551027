package io.pqax.iceberg;

import io.pqax.storage.Entry;
import io.pqax.storage.Store;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Gives Iceberg the listed files of one table's folder, each in one request, and nothing else. */
@SuppressWarnings("serial") // Only engines that ship a FileIO to other machines serialize it.
final class StoreFileIO implements FileIO {
    static final int LARGEST_FILE = 64 << 20;

    private final Store store;
    private final TablePaths paths;

    StoreFileIO(Store store, TablePaths paths) {
        this.store = store;
        this.paths = paths;
    }

    static byte[] read(Store store, Entry file) {
        checkSize(file.size());
        return store.read(file.path());
    }

    static void checkSize(long size) {
        if (size > LARGEST_FILE) {
            throw new NotReadException("It is over the limit of " + (LARGEST_FILE >> 20)
                    + " MiB. Expire old snapshots and rewrite the manifests.");
        }
    }

    @Override
    public InputFile newInputFile(String location) {
        return new InMemoryInputFile(location, read(store, paths.require(location)));
    }

    @Override
    public OutputFile newOutputFile(String location) {
        throw new UnsupportedOperationException("A scanned table is only read.");
    }

    @Override
    public void deleteFile(String location) {
        throw new UnsupportedOperationException("A scanned table is only read.");
    }
}
