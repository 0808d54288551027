package io.pqax.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.format.Unknown;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes the compact form of work files and cache entries, which {@link BinaryReader} reads. Never a stored format. */
public final class BinaryWriter {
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
        reserve(10);
        // Zigzag plus one: UNKNOWN wraps round to 0.
        long rest = ((value << 1) ^ (value >> 63)) + 1;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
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

    private void reserve(int more) {
        if (bytes.length - size < more) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * size));
        }
    }
}
