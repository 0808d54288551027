package io.pqax.table.internal.parquet;

import io.pqax.storage.RangeReader;
import java.io.InputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/**
 * A stored file for parquet-java to read by range. A small file costs one request; a larger one costs one for its
 * footer and one for each run of column chunks. Failures surface as {@code StorageException}.
 */
public final class RangeInputFile implements InputFile {
    private static final int WHOLE_FILE_LIMIT = 1 << 20;
    private static final int TAIL_SIZE = 128 << 10;
    private static final int SMALLEST_READ = 8 << 10;

    private final RangeReader reader;
    private final String path;
    private final long size;
    private byte[] tail = new byte[0];

    public RangeInputFile(RangeReader reader, String path, long size) {
        this.reader = reader;
        this.path = path;
        this.size = size;
    }

    @Override
    public long getLength() {
        return size;
    }

    @Override
    public SeekableInputStream newStream() {
        Cursor cursor = new Cursor();
        return new DelegatingSeekableInputStream(cursor) {
            @Override
            public long getPos() {
                return cursor.position;
            }

            @Override
            public void seek(long position) {
                cursor.position = position;
            }
        };
    }

    /** parquet-java quotes this in its errors, and a path can hold a partition value. */
    @Override
    public String toString() {
        return "the file";
    }

    private long tailStart() {
        return size <= WHOLE_FILE_LIMIT ? 0 : size - TAIL_SIZE;
    }

    private synchronized byte[] tail() {
        if (tail.length == 0) {
            tail = reader.read(path, tailStart(), (int) (size - tailStart()));
        }
        return tail;
    }

    private final class Cursor extends InputStream {
        private long position;
        private long windowStart;
        private byte[] window = new byte[0];

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            if (length == 0) {
                return 0;
            }
            if (position < 0 || position >= size) {
                return -1;
            }
            if (position < windowStart || position >= windowStart + window.length) {
                moveWindow(length);
            }
            int from = (int) (position - windowStart);
            int count = Math.min(length, window.length - from);
            System.arraycopy(window, from, into, offset, count);
            position += count;
            return count;
        }

        private void moveWindow(int wanted) {
            if (position >= tailStart()) {
                window = tail();
                windowStart = tailStart();
            } else {
                long length = Math.min(Math.max(wanted, SMALLEST_READ), tailStart() - position);
                window = reader.read(path, position, (int) length);
                windowStart = position;
            }
        }
    }
}
