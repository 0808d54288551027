package io.pqax.table.internal.parquet;

import io.pqax.storage.Entry;
import io.pqax.storage.RangeReader;
import io.pqax.storage.StorageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One file under any path, which records the length of each request. */
public final class MemoryFile implements RangeReader {
    private final List<Integer> requests = new ArrayList<>();
    private byte[] bytes;

    public MemoryFile(byte[] bytes) {
        this.bytes = bytes;
    }

    public Entry entry() {
        return new Entry("file", Entry.Kind.FILE, bytes.length, 0, Arrays.hashCode(bytes));
    }

    public Entry replace(byte[] content) {
        bytes = content;
        return entry();
    }

    public List<Integer> requests() {
        return requests;
    }

    @Override
    public byte[] read(String path, long offset, int length) {
        requests.add(length);
        if (offset + length > bytes.length) {
            throw new StorageException(StorageException.Reason.OUT_OF_RANGE, "The file ends earlier.");
        }
        return Arrays.copyOfRange(bytes, (int) offset, (int) offset + length);
    }
}
