package io.pqax.table.internal.parquet;

import io.pqax.internal.Memory;
import io.pqax.storage.Entry;
import io.pqax.storage.RangeReader;
import java.util.function.Function;

/**
 * Reads the ends of one table's files, and learns from their footers how much to ask for, so that a file nearly always
 * costs one request. Safe for many threads.
 */
public final class TailReader {
    public static final int MAX_FOOTER_SIZE = 64 << 20;

    private static final int SMALLEST_TAIL = 2 << 10;
    private static final int FIRST_TAIL = 32 << 10;
    private static final int LARGEST_TAIL = 1 << 20;

    /** A footer is in memory together with its parsed and its encoded form. */
    private static final int HEAP_PER_BYTE = 8;

    /** A shorter footer is read without waiting for memory. */
    private static final int LONG_FOOTER = 1 << 20;

    private final RangeReader reader;

    // Only hints, so an update lost between threads does no harm.
    private volatile int size = FIRST_TAIL;
    private volatile int floor = SMALLEST_TAIL;
    private volatile boolean hasLearned;

    public TailReader(RangeReader reader) {
        this.reader = reader;
    }

    /** The last bytes of a file: as many as its footer is likely to need. */
    public byte[] readTail(Entry file) {
        return readLast(file, (int) Math.min(size, file.size()));
    }

    /**
     * Gives {@code parser} at least the last {@code needed} bytes of the file: the tail if it is long enough, else those
     * of a second request.
     */
    public <T> T parseLast(Entry file, byte[] tail, int needed, Function<byte[], T> parser) {
        learn(needed);
        if (needed <= tail.length) {
            return parser.apply(tail);
        }
        if (needed < LONG_FOOTER) {
            return parser.apply(readLast(file, needed));
        }
        // Refused before it is read, since a full heap fails the tables on other threads too.
        if (needed > Memory.HEAP / HEAP_PER_BYTE) {
            throw FooterException.overHeap();
        }
        return Memory.forBuffer(
                (long) needed * HEAP_PER_BYTE,
                () -> Memory.orElse(() -> parser.apply(readLast(file, needed)), () -> {
                    throw FooterException.overHeap();
                }));
    }

    private byte[] readLast(Entry file, int length) {
        return reader.read(file.path(), file.size() - length, length);
    }

    /** After a long footer the size shrinks again, so that one such file does not make every read longer. */
    private void learn(int needed) {
        int wanted = Math.min(needed + needed / 4, LARGEST_TAIL);
        int lasting = Math.max(floor, Math.min(wanted, FIRST_TAIL));
        int fading = hasLearned ? size - size / 16 : 0;
        floor = lasting;
        size = Math.max(wanted, Math.max(lasting, fading));
        hasLearned = true;
    }
}
