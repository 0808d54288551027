package io.pqax.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The tokens of strict JSON in strict UTF-8, read from a stream. An error gives its place and never quotes the text. */
final class JsonInput {
    static final int END = -1;
    static final int MAX_STRING_BYTES = 16 << 20;

    private static final int MAX_NUMBER_CHARACTERS = 1000;
    /** Fifteen digits are always within the format's range. */
    private static final int SAFE_DIGITS = 15;

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private long bufferOffset;
    private byte[] pending = new byte[256];

    JsonInput(InputStream in) {
        this.in = in;
    }

    long offset() {
        return bufferOffset + position;
    }

    /** The next byte that is not white space, or {@link #END}, without taking it. */
    int peek() throws IOException {
        while (true) {
            int next = peekByte();
            if (next > ' ' || (next != ' ' && next != '\n' && next != '\r' && next != '\t')) {
                return next;
            }
            position++;
        }
    }

    boolean take(char token) throws IOException {
        if (peek() != token) {
            return false;
        }
        position++;
        return true;
    }

    void expect(char token) throws IOException {
        if (!take(token)) {
            throw error("'" + token + "' is expected");
        }
    }

    /** Takes exactly these bytes if they come next. */
    boolean take(byte[] bytes) throws IOException {
        int length = bytes.length;
        if (limit - position < length && !fill(length)) {
            return false;
        }
        int start = position;
        // From the end, where similar values tend to differ.
        for (int i = length - 1; i >= 0; i--) {
            if (buffer[start + i] != bytes[i]) {
                return false;
            }
        }
        position += length;
        return true;
    }

    /** The bytes taken since an {@link #offset()}, or null if they have left the buffer. */
    byte @Nullable [] bytesSince(long offset) {
        return offset < bufferOffset ? null : Arrays.copyOfRange(buffer, (int) (offset - bufferOffset), position);
    }

    /**
     * The fast path for columns: takes as many plain integers, each with its comma, as the buffer has and {@code into}
     * holds. Returns the index after the last one stored.
     */
    int takeIntegers(long[] into, int from) {
        byte[] bytes = buffer;
        int start = position;
        int lastStart = limit - SAFE_DIGITS - 2;
        int count = from;
        while (start < lastStart && count < into.length) {
            int end = start;
            int stop = start + SAFE_DIGITS;
            long value = 0;
            for (int digit = bytes[end] - '0'; digit >= 0 && digit <= 9 && end < stop; digit = bytes[++end] - '0') {
                value = value * 10 + digit;
            }
            if (bytes[end] != ',' || end == start || (bytes[start] == '0' && end > start + 1)) {
                break;
            }
            into[count++] = value;
            start = end + 1;
        }
        position = start;
        return count;
    }

    /** See {@link JsonNumber#of}. */
    Object number() throws IOException {
        StringBuilder text = new StringBuilder();
        copyOneOf("-", text);
        if (!copyOneOf("0", text)) {
            copyDigits(text);
        }
        int wholeLength = text.length();
        if (copyOneOf(".", text)) {
            copyDigits(text);
        }
        if (copyOneOf("eE", text)) {
            copyOneOf("+-", text);
            copyDigits(text);
        }
        return JsonNumber.of(text.toString(), text.length() == wholeLength);
    }

    String string() throws IOException {
        expect('"');
        String plain = unescapedRun();
        if (nextByte() == '"') {
            return plain;
        }
        StringBuilder text = new StringBuilder(plain);
        do {
            text.append(escaped()).append(unescapedRun());
            checkStringLength(text.length());
        } while (nextByte() != '"');
        return text.toString();
    }

    FootprintException error(String problem) {
        return new FootprintException("json.invalid", problem + " at byte " + offset());
    }

    /** The text up to the next quote or backslash. */
    private String unescapedRun() throws IOException {
        int length = 0;
        int allBits = 0;
        for (int next = peekByte(); next != '"' && next != '\\'; next = peekByte()) {
            if (next < ' ') {
                throw error("a string is cut short or holds a control character");
            }
            if (length == pending.length) {
                checkStringLength(length);
                pending = Arrays.copyOf(pending, 2 * length);
            }
            pending[length++] = (byte) next;
            allBits |= next;
            position++;
        }
        try {
            return allBits < 0x80
                    ? new String(pending, 0, length, ISO_8859_1)
                    : UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(pending, 0, length))
                            .toString();
        } catch (CharacterCodingException notUtf8) {
            throw error("a string is not UTF-8");
        }
    }

    private void checkStringLength(int length) {
        if (length >= MAX_STRING_BYTES) {
            throw error("a string reaches the limit of 16 MiB");
        }
    }

    private char escaped() throws IOException {
        int kind = nextByte();
        int simple = "\"\\/bfnrt".indexOf(kind);
        if (simple >= 0) {
            return "\"\\/\b\f\n\r\t".charAt(simple);
        }
        int unit = 0;
        for (int i = 0; i < 4; i++) {
            int digit = Character.digit(nextByte(), 16);
            if (kind != 'u' || digit < 0) {
                throw error("a string has an invalid escape");
            }
            unit = unit * 16 + digit;
        }
        return (char) unit;
    }

    private boolean copyOneOf(String characters, StringBuilder text) throws IOException {
        boolean found = characters.indexOf(peekByte()) >= 0;
        if (found) {
            text.append((char) nextByte());
        }
        return found;
    }

    private void copyDigits(StringBuilder text) throws IOException {
        int before = text.length();
        while (copyOneOf("0123456789", text)) {
            if (text.length() > MAX_NUMBER_CHARACTERS) {
                throw error("a number is over the limit of " + MAX_NUMBER_CHARACTERS + " characters");
            }
        }
        if (text.length() == before) {
            throw error("a value is expected");
        }
    }

    private int nextByte() throws IOException {
        int next = peekByte();
        if (next != END) {
            position++;
        }
        return next;
    }

    private int peekByte() throws IOException {
        return position < limit || fill(1) ? buffer[position] & 0xFF : END;
    }

    private boolean fill(int wanted) throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        bufferOffset += position;
        limit -= position;
        position = 0;
        limit += in.readNBytes(buffer, limit, buffer.length - limit);
        return limit >= wanted;
    }
}
