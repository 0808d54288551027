package io.pqax.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what {@link BinaryWriter} wrote. It trusts its input: the cache checks its entries before they get here. */
public final class BinaryReader {
    private final byte[] bytes;
    private int position;

    public BinaryReader(byte[] bytes) {
        this.bytes = bytes;
    }

    public boolean hasMore() {
        return position < bytes.length;
    }

    public long readLong() {
        long encoded = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            encoded |= (next & 0x7FL) << shift;
            if (next >= 0) {
                long zigzag = encoded - 1;
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
    }

    public int readInt() {
        return (int) readLong();
    }

    public @Nullable Boolean readNullableFlag() {
        int value = readInt();
        return value < 0 ? null : value == 1;
    }

    public boolean readFlag() {
        return readInt() == 1;
    }

    public @Nullable String readNullableText() {
        int length = readInt();
        if (length < 0) {
            return null;
        }
        position += length;
        return new String(bytes, position - length, length, UTF_8);
    }

    public String readText() {
        return Objects.requireNonNull(readNullableText());
    }

    /** As {@link #readBytes}, but it gives {@code likely} itself if that is equal. */
    public byte[] readBytesLike(byte[] likely) {
        int length = readInt();
        position += length;
        return Arrays.equals(bytes, position - length, position, likely, 0, likely.length)
                ? likely
                : Arrays.copyOfRange(bytes, position - length, position);
    }

    public byte[] readBytes() {
        int length = readInt();
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }
}
