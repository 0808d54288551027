package io.pqax.table.internal.parquet.thrift;

import static io.pqax.format.Unknown.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.table.internal.parquet.FooterException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the Thrift compact protocol. Whatever the bytes, it allocates nothing that is not asked for, takes at
 * least one byte for each step, and fails only with {@link FooterException}.
 *
 * <p>After {@link #nextField}, exactly one of the methods that take a value must be called. Each skips a value of
 * another type than it expects.
 */
public final class ThriftReader {
    /** What {@link #nextField} returns at the end of a struct. */
    static final int STOP = Integer.MIN_VALUE;

    static final int MAX_LIST_SIZE = 1_000_000;
    static final int MAX_NESTING = 64;

    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int I8 = 3;
    private static final int I16 = 4;
    private static final int I32 = 5;
    private static final int I64 = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int SET = 10;
    private static final int MAP = 11;
    private static final int STRUCT = 12;
    private static final int UUID = 13;

    private final byte[] bytes;
    private final int limit;
    private int position;
    private int type;

    ThriftReader(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.position = from;
        this.limit = to;
    }

    /** A reader at the start of a list, as if after the header of its field. */
    public static ThriftReader ofList(byte[] list) {
        ThriftReader reader = new ThriftReader(list, 0, list.length);
        reader.type = LIST;
        return reader;
    }

    /** The id of the field that follows the one with {@code lastId} (0 before the first), or {@link #STOP}. */
    int nextField(int lastId) {
        int header = nextByte();
        type = header & 0x0F;
        if (type == 0) {
            return STOP;
        }
        int delta = (header >> 4) & 0x0F;
        return (short) (delta == 0 ? zigzag() : lastId + delta);
    }

    /** An integer of any width. After {@link #enterIntegers}, the next element. */
    public long integerOr(long fallback) {
        if (type >= I16 && type <= I64) {
            return zigzag();
        }
        if (type == I8) {
            return nextByte();
        }
        skip();
        return fallback;
    }

    @Nullable
    Boolean flagOr(@Nullable Boolean fallback) {
        if (type <= FALSE) {
            return type == TRUE;
        }
        skip();
        return fallback;
    }

    @Nullable
    String textOr(@Nullable String fallback) {
        int length = passBinary();
        return length < 0 ? fallback : textAt(position - length, length);
    }

    byte @Nullable [] bytesOr(byte @Nullable [] fallback) {
        int length = passBinary();
        return length < 0 ? fallback : bytesFrom(position - length);
    }

    /** Moves to the end of a binary value and returns its length; negative for another type. */
    int passBinary() {
        if (type != BINARY) {
            skip();
            return -1;
        }
        int length = size();
        position += length;
        return length;
    }

    /** True if the value is a struct, whose fields must then be read. */
    boolean enterStruct() {
        if (type == STRUCT) {
            return true;
        }
        skip();
        return false;
    }

    /** The size of a list of structs, which must then be read; negative for any other value. */
    int enterStructs() {
        return enterList(STRUCT, STRUCT);
    }

    /** The size of a list of integers, which must then be read; negative for any other value. */
    public int enterIntegers() {
        return enterList(I8, I64);
    }

    void skip() {
        if (type > FALSE) {
            skipValue(type, 1);
        }
    }

    /** Skips the rest of a struct that was entered. */
    void skipFields() {
        skipStruct(2);
    }

    /** Reads a struct that was entered, for one integer; {@code UNKNOWN} if it has none with this id. */
    long integerField(int wantedId) {
        long value = UNKNOWN;
        for (int id = nextField(0); id != STOP; id = nextField(id)) {
            if (id == wantedId) {
                value = integerOr(value);
            } else {
                skip();
            }
        }
        return value;
    }

    int position() {
        return position;
    }

    String textAt(int start, int length) {
        return new String(bytes, start, length, UTF_8);
    }

    byte[] bytesFrom(int start) {
        return Arrays.copyOfRange(bytes, start, position);
    }

    /** Moves past a list if it is exactly these bytes. */
    boolean passList(byte[] list) {
        boolean matches = type == LIST
                && list.length <= limit - position
                && Arrays.equals(bytes, position, position + list.length, list, 0, list.length);
        if (matches) {
            position += list.length;
        }
        return matches;
    }

    /** Whether the binary value just passed, of this length, ends in an ASCII text in any case. */
    boolean endsWith(int length, String lowerCaseSuffix) {
        if (length < lowerCaseSuffix.length()) {
            return false;
        }
        int start = position - lowerCaseSuffix.length();
        for (int index = 0; index < lowerCaseSuffix.length(); index++) {
            if (Character.toLowerCase(bytes[start + index] & 0xFF) != lowerCaseSuffix.charAt(index)) {
                return false;
            }
        }
        return true;
    }

    private int enterList(int firstElementType, int lastElementType) {
        if (type != LIST && type != SET) {
            skip();
            return -1;
        }
        int header = nextByte();
        int size = listSize(header);
        type = header & 0x0F;
        if (size == 0 || (type >= firstElementType && type <= lastElementType)) {
            return size;
        }
        skipElements(type, size, 1);
        return -1;
    }

    private int listSize(int header) {
        int size = (header >> 4) & 0x0F;
        if (size == 15) {
            size = size();
            if (size > MAX_LIST_SIZE) {
                throw FooterException.tooLarge("a list of " + size + " elements, over the limit of " + MAX_LIST_SIZE);
            }
        }
        return size;
    }

    private void skipValue(int valueType, int depth) {
        switch (valueType) {
            case TRUE, FALSE, I8 -> nextByte(); // Outside a field's header, a boolean takes a byte.
            case I16, I32, I64 -> varint();
            case DOUBLE -> advance(8);
            case UUID -> advance(16);
            case BINARY -> advance(size());
            case LIST, SET -> {
                int header = nextByte();
                skipElements(header & 0x0F, listSize(header), deeper(depth));
            }
            case MAP -> skipMap(deeper(depth));
            case STRUCT -> skipStruct(deeper(depth));
            default -> throw FooterException.invalid("it has a value of no Thrift type");
        }
    }

    private void skipElements(int elementType, int size, int depth) {
        for (int index = 0; index < size; index++) {
            skipValue(elementType, depth);
        }
    }

    private void skipMap(int depth) {
        int size = size();
        int types = size == 0 ? 0 : nextByte();
        for (int index = 0; index < size; index++) {
            skipValue((types >> 4) & 0x0F, depth);
            skipValue(types & 0x0F, depth);
        }
    }

    private void skipStruct(int depth) {
        while (nextField(0) != STOP) {
            if (type > FALSE) {
                skipValue(type, depth);
            }
        }
    }

    private static int deeper(int depth) {
        if (depth > MAX_NESTING) {
            throw FooterException.invalid("it nests more than " + MAX_NESTING + " deep");
        }
        return depth + 1;
    }

    /** A count of bytes or elements. Every element takes a byte, so neither can be more than what is left. */
    private int size() {
        long size = varint();
        if (size < 0 || size > limit - position) {
            throw endsEarly();
        }
        return (int) size;
    }

    private void advance(int length) {
        if (length > limit - position) {
            throw endsEarly();
        }
        position += length;
    }

    private long zigzag() {
        long value = varint();
        return (value >>> 1) ^ -(value & 1);
    }

    private long varint() {
        long value = 0;
        for (int at = position, shift = 0; shift < Long.SIZE; shift += 7) {
            if (at >= limit) {
                throw endsEarly();
            }
            int next = bytes[at++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                position = at;
                return value;
            }
        }
        throw FooterException.invalid("it has an integer of more than 64 bits");
    }

    private int nextByte() {
        // Short enough for the quick compiler to inline.
        int at = position++;
        if (at >= limit) {
            throw endsEarly();
        }
        return bytes[at];
    }

    private static FooterException endsEarly() {
        return FooterException.invalid("it ends in the middle of a value");
    }
}
