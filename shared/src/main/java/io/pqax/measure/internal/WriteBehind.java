package io.pqax.measure.internal;

import io.pqax.internal.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.function.Supplier;

/** Passes a long text on from another thread, a piece at a time, while the next piece is being made. */
final class WriteBehind extends Writer {
    private static final int PIECE = 128 << 10;

    private final Writer out;
    private char[] filling = new char[PIECE];
    private int size;

    /** Waits for the piece that is on its way, and gives its array back. */
    private Supplier<char[]> passing = () -> new char[PIECE];

    WriteBehind(Writer out) {
        this.out = out;
    }

    @Override
    public void write(char[] text, int from, int length) {
        for (int done = 0; done < length; ) {
            int count = Math.min(length - done, PIECE - size);
            System.arraycopy(text, from + done, filling, size, count);
            done += count;
            size += count;
            if (size == PIECE) {
                char[] full = filling;
                filling = passing.get();
                size = 0;
                passing = Workers.begin(() -> pass(full));
            }
        }
    }

    @Override
    public void flush() throws IOException {
        char[] free = passing.get();
        passing = () -> free;
        out.write(filling, 0, size);
        size = 0;
        out.flush();
    }

    /** Leaves the other writer open. */
    @Override
    public void close() throws IOException {
        flush();
    }

    private char[] pass(char[] piece) {
        try {
            out.write(piece);
            return piece;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
