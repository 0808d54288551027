package io.pqax.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Lets many small tables be read at once, but few large ones. How large a table is shows only while it is listed, so it
 * takes its permits as the listing grows, always in the same order, which rules out a deadlock.
 */
public final class HeapGate implements AutoCloseable {
    private static final long MEGABYTE = 1024 * 1024;
    private static final int MEDIUM_FILES = 1_000;
    private static final int LARGE_FILES = 50_000;
    private static final Semaphore MEDIUM = permits(48 * MEGABYTE, 3);
    private static final Semaphore LARGE = permits(512 * MEGABYTE, 1);

    private final List<Semaphore> held = new ArrayList<>();
    private int files;

    public void countFile() {
        files++;
        if (files == MEDIUM_FILES || files == LARGE_FILES) {
            Semaphore tier = files == MEDIUM_FILES ? MEDIUM : LARGE;
            tier.acquireUninterruptibly();
            held.add(tier);
        }
    }

    @Override
    public void close() {
        held.forEach(Semaphore::release);
    }

    private static Semaphore permits(long bytesEach, int atLeast) {
        return new Semaphore((int) Math.max(atLeast, Runtime.getRuntime().maxMemory() / bytesEach), true);
    }
}
