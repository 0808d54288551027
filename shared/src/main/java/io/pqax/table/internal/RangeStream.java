package io.pqax.table.internal;

import io.pqax.storage.RangeReader;
import java.io.InputStream;

/** Part of a file as a stream, fetched in windows that double, so that a part of any size takes little memory. */
public final class RangeStream extends InputStream {
    public static final int LARGEST_WINDOW = 4 << 20;

    private final RangeReader reader;
    private final String path;
    private final long end;
    private long next;
    private int windowSize;
    private byte[] window = new byte[0];
    private int position;

    public RangeStream(RangeReader reader, String path, long start, long end, int firstWindow) {
        this.reader = reader;
        this.path = path;
        this.next = start;
        this.end = end;
        this.windowSize = firstWindow;
    }

    @Override
    public int read() {
        return fill() ? window[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        if (length == 0) {
            return 0;
        }
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, window.length - position);
        System.arraycopy(window, position, target, offset, count);
        position += count;
        return count;
    }

    private boolean fill() {
        if (position == window.length && next < end) {
            window = reader.read(path, next, (int) Math.min(windowSize, end - next));
            next += window.length;
            position = 0;
            windowSize = Math.min(2 * windowSize, LARGEST_WINDOW);
        }
        return position < window.length;
    }
}
