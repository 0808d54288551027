package io.pqax.format.internal.json;

import io.pqax.format.Unknown;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the values of a JSON document begin and end, without parsing them. A part has millions of cells, and
 * nearly all are small integers or repeats. Cutting those out by hand validates a footprint twice as fast as
 * sending each through Jackson, which still parses every other value.
 */
final class JsonSplitter {
    /** A value of up to this many bytes is handed over in one piece, and a longer one as a stream. */
    private static final int SHORT_VALUE = 4096;

    /** Fifteen digits are always within the format's range. */
    private static final int SAFE_DIGITS = 15;

    private final InputStream in;
    private final byte[] buffer = new byte[16 * SHORT_VALUE];
    private int position;
    private int limit;
    private long dropped;
    private boolean hasEnded;

    // How far the search for the end of the current value has come.
    private int depth;
    private boolean isInText;
    private boolean isEscaped;
    private boolean isValueWhole;

    JsonSplitter(InputStream in) {
        this.in = in;
    }

    /** How many bytes of the document have been taken. */
    long offset() {
        return dropped + position;
    }

    /** Skips white space and returns the next byte, or -1 at the end. Enough for a short value is buffered after it. */
    int peek() throws IOException {
        for (; ; position++) {
            if (limit - position < SHORT_VALUE && !hasEnded) {
                refill();
            }
            if (position == limit) {
                return -1;
            }
            byte next = buffer[position];
            if (next > ' ' || !isSpace(next)) {
                return next & 0xFF;
            }
        }
    }

    /** Takes {@code symbol} if it comes next. */
    boolean take(char symbol) throws IOException {
        boolean isNext = peek() == symbol;
        position += isNext ? 1 : 0;
        return isNext;
    }

    /** Takes {@code bytes} if the document starts with them. */
    boolean takeStart(byte[] bytes) throws IOException {
        refill();
        boolean isThere = limit >= bytes.length && Arrays.equals(buffer, 0, bytes.length, bytes, 0, bytes.length);
        position += isThere ? bytes.length : 0;
        return isThere;
    }

    /** Takes a cell that is an integer of 0 or more and surely fits. Else returns {@link Unknown#UNKNOWN}. */
    long takeInteger() {
        byte[] bytes = buffer;
        int start = position;
        int last = Math.min(limit - 1, start + SAFE_DIGITS);
        int end = start;
        long value = 0;
        for (; end < last && bytes[end] >= '0' && bytes[end] <= '9'; end++) {
            value = 10 * value + (bytes[end] - '0');
        }
        if (end == start || !endsCell(bytes[end]) || (bytes[start] == '0' && end > start + 1)) {
            return Unknown.UNKNOWN;
        }
        position = end;
        return value;
    }

    /** Takes each comma and integer that follow, as far as the buffer goes. Gives the index after the last one stored. */
    int takeMoreIntegers(long[] into, int from, int to) {
        int index = from;
        for (; index < to && position < limit && buffer[position] == ','; index++) {
            position++;
            into[index] = takeInteger();
            if (into[index] == Unknown.UNKNOWN) {
                position--;
                break;
            }
        }
        return index;
    }

    /** Takes up to {@code most} more cells that are spelt as {@code cell}, each with its comma, and counts them. */
    int takeRepeats(byte[] cell, int most) {
        int count = 0;
        for (; count < most && position < limit && buffer[position] == ','; count++) {
            position++;
            if (!takeCell(cell)) {
                position--;
                break;
            }
        }
        return count;
    }

    /** Takes a cell that is spelt exactly as {@code cell}. */
    boolean takeCell(byte[] cell) {
        int end = position + cell.length;
        boolean isSame =
                end < limit && endsCell(buffer[end]) && Arrays.equals(buffer, position, end, cell, 0, cell.length);
        position = isSame ? end : position;
        return isSame;
    }

    /** Takes the next value if it is short; else returns null. */
    byte @Nullable [] takeShortValue() throws IOException {
        startValue();
        int end = findEnd(Math.min(limit, position + SHORT_VALUE));
        if (!isValueWhole) {
            return null;
        }
        byte[] value = Arrays.copyOfRange(buffer, position, end);
        position = end;
        return value;
    }

    /** The next value, of any length. It is taken as the stream is read. */
    InputStream streamValue() throws IOException {
        startValue();
        return new InputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (position == limit) {
                    refill();
                }
                int count = findEnd(Math.min(limit, position + length)) - position;
                System.arraycopy(buffer, position, into, offset, count);
                position += count;
                return count == 0 && length > 0 ? -1 : count;
            }
        };
    }

    private void startValue() throws IOException {
        peek();
        depth = 0;
        isInText = false;
        isEscaped = false;
        isValueWhole = false;
    }

    /** Goes on from the position to the end of the value, or to {@code last}. Whether it is valid is not checked. */
    private int findEnd(int last) {
        int at = position;
        for (; at < last && !isValueWhole; at++) {
            byte next = buffer[at];
            if (isEscaped) {
                isEscaped = false;
            } else if (next == '"') {
                isInText = !isInText;
                isValueWhole = !isInText && depth == 0;
            } else if (isInText) {
                isEscaped = next == '\\';
            } else if (next == '[' || next == '{') {
                depth++;
            } else if (depth == 0 && (endsCell(next) || next == '}' || isSpace(next))) {
                isValueWhole = true;
                return at;
            } else if (next == ']' || next == '}') {
                isValueWhole = --depth == 0;
            }
        }
        return at;
    }

    private void refill() throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        dropped += position;
        limit -= position;
        position = 0;
        limit += in.readNBytes(buffer, limit, buffer.length - limit);
        hasEnded = limit < buffer.length;
    }

    private static boolean endsCell(byte next) {
        return next == ',' || next == ']';
    }

    private static boolean isSpace(byte next) {
        return next == ' ' || next == '\n' || next == '\r' || next == '\t';
    }
}
