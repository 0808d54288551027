package io.pqax.format.internal.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.OutputStream;

/** Puts the punctuation between values that are already spelt. A part has millions, too many for a generator's checks. */
final class CellWriter {
    private static final int LONGEST_NUMBER = 20;

    private final OutputStream out;
    private final byte[] buffer = new byte[1 << 16];
    private int size;
    private boolean needsComma;

    CellWriter(OutputStream out) {
        this.out = out;
    }

    void open(char bracket) throws IOException {
        startValue(1);
        buffer[size++] = (byte) bracket;
        needsComma = false;
    }

    void close(char bracket) throws IOException {
        needsComma = false;
        open(bracket);
        needsComma = true;
    }

    void name(String name) throws IOException {
        value(JsonValues.toBytes(name));
        needsComma = false;
        open(':');
    }

    void value(long number) throws IOException {
        startValue(LONGEST_NUMBER);
        size = NumberOutput.outputLong(number, buffer, size);
    }

    void value(byte[] spelling) throws IOException {
        startValue(spelling.length);
        if (spelling.length < buffer.length) {
            System.arraycopy(spelling, 0, buffer, size, spelling.length);
            size += spelling.length;
        } else {
            flush();
            out.write(spelling);
        }
    }

    void flush() throws IOException {
        out.write(buffer, 0, size);
        size = 0;
    }

    private void startValue(int length) throws IOException {
        if (length >= buffer.length - size) {
            flush();
        }
        if (needsComma) {
            buffer[size++] = ',';
        }
        needsComma = true;
    }
}
