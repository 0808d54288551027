package io.pqax.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs blocking work side by side on a bounded number of threads. Calls may nest (tables, then their commits and
 * footers) and cannot deadlock, because the caller works too and only borrows threads that are free.
 */
public final class Workers {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "pqax-worker");
        thread.setDaemon(true);
        return thread;
    });

    private static final int STARTING_AT_A_TIME = 8;

    private static final Semaphore CORES = new Semaphore(Runtime.getRuntime().availableProcessors(), true);
    private static final Map<Integer, Workers> SHARED = new ConcurrentHashMap<>();

    private final Semaphore freeThreads;
    private final Executor executor;

    /** At most {@code threads} work at a time, counting the first caller. */
    public Workers(int threads) {
        this(threads, THREADS);
    }

    Workers(int threads, Executor executor) {
        this.freeThreads = new Semaphore(threads - 1);
        this.executor = executor;
    }

    /** The process's one set of so many threads, so that steps which run at once do not each start their own. */
    public static Workers shared(int threads) {
        return SHARED.computeIfAbsent(threads, Workers::new);
    }

    /**
     * Runs work that waits for nothing, on no more threads than there are cores. Among dozens of busy threads the JVM's
     * compiler and the network's thread get so few turns that all of it takes several times as long.
     */
    public static <T> T onACore(Supplier<T> work) {
        CORES.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            CORES.release();
        }
    }

    /** Starts work on another thread. The supplier waits for its result, or throws its failure; it need not be asked. */
    public static <T> Supplier<T> begin(Supplier<T> work) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(work, THREADS);
        return () -> {
            try {
                return result.join();
            } catch (CompletionException failure) {
                rethrow(failure.getCause());
                throw failure;
            }
        };
    }

    /** Starts work that only saves time later, so that nobody waits for it or hears of its failure. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public static void beside(Runnable work) {
        CompletableFuture.runAsync(work, THREADS);
    }

    /** The results, in the order of the items. The first failure stops new work and is thrown once the rest ended. */
    @SuppressWarnings("unchecked") // Only R goes into the array.
    public <T, R> List<R> map(List<T> items, Function<T, R> work) {
        Object[] results = new Object[items.size()];
        forEach(items.size(), index -> results[index] = work.apply(items.get(index)));
        return (List<R>) Arrays.asList(results);
    }

    /** Like {@link #map}, for the numbers from 0 to {@code count - 1}, which are started in order. */
    public void forEach(int count, IntConsumer work) {
        new Batch(count, work).complete();
    }

    /**
     * Makes items while there are more, and uses each while another thread makes the next. It is for work in two stages
     * that must each keep their order. The stages may share nothing that either of them changes.
     */
    public <T> void pipeline(BooleanSupplier hasMore, Supplier<T> make, Consumer<T> use) {
        if (!hasMore.getAsBoolean()) {
            return;
        }
        AtomicReference<T> made = new AtomicReference<>(make.get());
        while (hasMore.getAsBoolean()) {
            T item = made.get();
            List<Runnable> stages = List.of(() -> use.accept(item), () -> made.set(make.get()));
            forEach(stages.size(), stage -> stages.get(stage).run());
        }
        use.accept(made.get());
    }

    private static void rethrow(@Nullable Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    private final class Batch {
        private final int count;
        private final IntConsumer work;
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicInteger starting = new AtomicInteger();
        private final AtomicReference<Throwable> failure = new AtomicReference<>();
        private final Phaser working = new Phaser(1);

        Batch(int count, IntConsumer work) {
            this.count = count;
            this.work = work;
        }

        void complete() {
            drain();
            working.arriveAndAwaitAdvance();
            rethrow(failure.get());
        }

        /** Each thread asks for help before each item, so threads freed elsewhere join a long batch. */
        private void drain() {
            try {
                for (int index; failure.get() == null && (index = next.getAndIncrement()) < count; ) {
                    recruit();
                    work.accept(index);
                }
            } catch (RuntimeException | Error thrown) {
                failure.compareAndSet(null, thrown);
            }
        }

        /** Only a few helpers are on their way at a time, so that quick items do not start a thread each. */
        private void recruit() {
            while (starting.get() < STARTING_AT_A_TIME
                    && next.get() + starting.get() < count
                    && freeThreads.tryAcquire()) {
                starting.incrementAndGet();
                working.register();
                try {
                    executor.execute(this::help);
                } catch (OutOfMemoryError noMoreThreads) {
                    // The threads that exist do the work. The permit stays taken, so that the system is asked less.
                    working.arriveAndDeregister();
                }
            }
        }

        private void help() {
            starting.decrementAndGet();
            drain();
            freeThreads.release();
            working.arriveAndDeregister();
        }
    }
}
