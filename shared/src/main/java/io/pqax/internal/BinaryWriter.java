package io.pqax.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.format.Unknown;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes the compact form of work files and cache entries, which {@link BinaryReader} reads. Never a stored format. */
public final class BinaryWriter {
    private static final int LONGEST_NUMBER = 10;

    private byte[] bytes;
    private int size;

    public BinaryWriter() {
        this(256);
    }

    /** With room for so many bytes before any are copied. */
    public BinaryWriter(int capacity) {
        this.bytes = new byte[capacity];
    }

    /** Small values and {@link Unknown#UNKNOWN} take one byte. */
    public BinaryWriter writeLong(long value) {
        if (bytes.length - size < LONGEST_NUMBER) {
            reserve(LONGEST_NUMBER);
        }
        size = put(bytes, size, value);
        return this;
    }

    public void writeLongs(long[] values, int count) {
        for (int index = 0; index < count; ) {
            int end = Math.min(count, index + 1024);
            reserve((end - index) * LONGEST_NUMBER);
            int at = size;
            while (index < end) {
                at = put(bytes, at, values[index++]);
            }
            size = at;
        }
    }

    public BinaryWriter writeFlag(@Nullable Boolean value) {
        return writeLong(value == null ? -1 : value ? 1 : 0);
    }

    public BinaryWriter writeText(@Nullable String text) {
        return text == null ? writeLong(-1) : writeBytes(text.getBytes(UTF_8));
    }

    public BinaryWriter writeBytes(byte[] value) {
        writeLong(value.length);
        reserve(value.length);
        System.arraycopy(value, 0, bytes, size, value.length);
        size += value.length;
        return this;
    }

    public int size() {
        return size;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    private static int put(byte[] bytes, int start, long value) {
        int at = start;
        // Zigzag plus one: UNKNOWN wraps round to 0.
        long rest = ((value << 1) ^ (value >> 63)) + 1;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[at++] = (byte) (rest | 0x80);
        }
        bytes[at] = (byte) rest;
        return at + 1;
    }

    private void reserve(int more) {
        if (bytes.length - size < more) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * size));
        }
    }
}
