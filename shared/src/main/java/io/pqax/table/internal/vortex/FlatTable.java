package io.pqax.table.internal.vortex;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.table.internal.parquet.FooterException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A table in a FlatBuffer that is not trusted. Fields are named by their place in the table's declaration. Whatever the
 * bytes, reading fails only with {@link FooterException}, and all of it takes time linear in their number.
 */
final class FlatTable {
    static final int MAX_DEPTH = 256;

    private final Buffer buffer;
    private final long position;
    private final long vtable;
    private final int depth;

    private FlatTable(Buffer buffer, long position, int depth) {
        if (depth > MAX_DEPTH) {
            throw FooterException.invalid("it nests more than " + MAX_DEPTH + " deep");
        }
        buffer.spend(Integer.BYTES);
        this.buffer = buffer;
        this.position = position;
        this.vtable = position - (int) buffer.unsigned(position, 4);
        this.depth = depth;
    }

    static FlatTable root(ByteBuffer bytes) {
        Buffer buffer = new Buffer(bytes);
        return new FlatTable(buffer, buffer.follow(0), 0);
    }

    /** An unsigned number of {@code width} bytes; 0 if absent. */
    long number(int field, int width) {
        long at = find(field);
        return at < 0 ? 0 : buffer.unsigned(at, width);
    }

    boolean flag(int field) {
        return number(field, 1) != 0;
    }

    @Nullable
    FlatTable findTable(int field) {
        long at = find(field);
        return at < 0 ? null : new FlatTable(buffer, buffer.follow(at), depth + 1);
    }

    FlatTable table(int field) {
        FlatTable table = findTable(field);
        if (table == null) {
            throw FooterException.invalid("it lacks a required field");
        }
        return table;
    }

    /** Empty if absent. */
    String text(int field) {
        long at = find(field);
        return at < 0 ? "" : buffer.text(buffer.follow(at));
    }

    /** Empty if absent. Offsets to tables and strings are 4 bytes wide. */
    Vector vector(int field, int elementWidth) {
        long at = find(field);
        if (at < 0) {
            return new Vector(0, 0, elementWidth);
        }
        long start = buffer.follow(at);
        long size = buffer.unsigned(start, 4);
        buffer.check(start + 4, size * elementWidth);
        buffer.spend(size);
        return new Vector(start + 4, (int) size, elementWidth);
    }

    private long find(int field) {
        int slot = 4 + 2 * field;
        long offset = slot + 2 > buffer.unsigned(vtable, 2) ? 0 : buffer.unsigned(vtable + slot, 2);
        return offset == 0 ? -1 : position + offset;
    }

    final class Vector {
        private final long start;
        private final int size;
        private final int elementWidth;

        private Vector(long start, int size, int elementWidth) {
            this.start = start;
            this.size = size;
            this.elementWidth = elementWidth;
        }

        int size() {
            return size;
        }

        /** An unsigned number of {@code width} bytes, {@code offset} bytes into an element. */
        long number(long index, int offset, int width) {
            return buffer.unsigned(at(index) + offset, width);
        }

        FlatTable table(long index) {
            return new FlatTable(buffer, buffer.follow(at(index)), depth + 1);
        }

        String text(long index) {
            return buffer.text(buffer.follow(at(index)));
        }

        private long at(long index) {
            if (index >= size) {
                throw FooterException.invalid("it refers to an element that it does not have");
            }
            return start + index * elementWidth;
        }
    }

    private static final class Buffer {
        private final ByteBuffer bytes;

        /** Many offsets may point at one table, so a few hundred bytes can describe a tree of any size. */
        private long budget;

        Buffer(ByteBuffer bytes) {
            this.bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
            this.budget = 2L * bytes.remaining();
        }

        long unsigned(long at, int width) {
            check(at, width);
            return switch (width) {
                case 1 -> Byte.toUnsignedLong(bytes.get((int) at));
                case 2 -> Short.toUnsignedLong(bytes.getShort((int) at));
                case 4 -> Integer.toUnsignedLong(bytes.getInt((int) at));
                default -> bytes.getLong((int) at);
            };
        }

        long follow(long at) {
            return at + unsigned(at, 4);
        }

        String text(long at) {
            long length = unsigned(at, 4);
            check(at + 4, length);
            spend(length);
            return new String(bytes.array(), bytes.arrayOffset() + (int) at + 4, (int) length, UTF_8);
        }

        void check(long at, long length) {
            if (at < 0 || at + length > bytes.limit()) {
                throw FooterException.invalid("an offset in it points outside it");
            }
        }

        void spend(long cost) {
            budget -= cost;
            if (budget < 0) {
                throw FooterException.invalid("it describes more than its bytes can hold");
            }
        }
    }
}
