package io.pqax.table.internal.iceberg;

import io.pqax.storage.Entry;
import io.pqax.storage.Store;
import java.io.IOException;
import java.util.Arrays;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Gives Iceberg the listed files of one table's folder, each in one request, and nothing else. */
@SuppressWarnings("serial") // Only engines that ship a FileIO to other machines serialize it.
final class ReadOnlyFileIO implements FileIO {
    static final int LARGEST_FILE = 64 << 20;

    static {
        ZstandardBlocks.register();
    }

    private final Store store;
    private final TablePaths paths;

    ReadOnlyFileIO(Store store, TablePaths paths) {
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
        byte[] avro = read(store, paths.require(location));
        if (!MetadataParsing.safely(() -> endsWithBlock(avro))) {
            throw new NotReadException("It was cut short. Restore the file, or roll the table back.");
        }
        return new InMemoryInputFile(location, avro);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        throw new UnsupportedOperationException("A scanned table is only read.");
    }

    @Override
    public void deleteFile(String location) {
        throw new UnsupportedOperationException("A scanned table is only read.");
    }

    /** Avro's reader takes a partial block for the end of the file, which would make orphans of live files. */
    private static boolean endsWithBlock(byte[] avro) throws IOException {
        BinaryDecoder header = DecoderFactory.get().binaryDecoder(avro, null);
        header.skipFixed(DataFileConstants.MAGIC.length);
        for (long entries = header.skipMap(); entries != 0; entries = header.skipMap()) {
            for (long entry = 0; entry < entries; entry++) {
                header.skipString();
                header.skipBytes();
            }
        }
        byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
        header.readFixed(marker);
        return Arrays.equals(marker, Arrays.copyOfRange(avro, avro.length - marker.length, avro.length));
    }
}
