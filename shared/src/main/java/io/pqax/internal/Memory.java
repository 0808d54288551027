package io.pqax.internal;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one owner of the heap, for all collections of a process. Work says how much it needs and waits until that is
 * free. Half of the heap is for tables and a quarter for buffers. Work on tables may ask for a buffer, but nothing else
 * may nest, which rules out a deadlock. Work that asks for more than its whole share runs alone.
 */
public final class Memory {
    /** The most bytes that the heap can hold. */
    public static final long HEAP = Runtime.getRuntime().maxMemory();

    private static final Share TABLES = new Share(HEAP / 2);
    private static final Share BUFFERS = new Share(HEAP / 4);
    private static final AtomicLong EXHAUSTIONS = new AtomicLong();

    private Memory() {}

    /** Runs work that holds the listings and state of some tables. */
    public static <T extends @Nullable Object> T forTables(long bytes, Supplier<T> work) {
        return TABLES.lend(bytes, work);
    }

    /** Runs work that holds a file's bytes while it parses them. */
    public static <T extends @Nullable Object> T forBuffer(long bytes, Supplier<T> work) {
        return BUFFERS.lend(bytes, work);
    }

    /** The result of {@code work}, or of {@code whenFull} if the heap ran out. What the work held is garbage by then. */
    public static <T extends @Nullable Object> T orElse(Supplier<T> work, Supplier<T> whenFull) {
        try {
            return work.get();
        } catch (OutOfMemoryError full) {
            EXHAUSTIONS.incrementAndGet();
            return whenFull.get();
        }
    }

    /** How often the heap has run out. If this grew while some work failed, other work may have been the cause. */
    public static long exhaustions() {
        return EXHAUSTIONS.get();
    }

    private static final class Share {
        private final int kibibytes;
        private final Semaphore free;

        Share(long bytes) {
            this.kibibytes = (int) Math.min(Integer.MAX_VALUE, bytes >> 10);
            // Fair, so that small requests cannot starve a large one.
            this.free = new Semaphore(kibibytes, true);
        }

        <T extends @Nullable Object> T lend(long bytes, Supplier<T> work) {
            int wanted = (int) Math.min(kibibytes, bytes >> 10);
            free.acquireUninterruptibly(wanted);
            try {
                return work.get();
            } finally {
                free.release(wanted);
            }
        }
    }
}
