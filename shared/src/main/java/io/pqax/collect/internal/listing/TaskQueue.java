package io.pqax.collect.internal.listing;

import io.pqax.internal.Workers;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs tasks that give rise to more, on several threads. The newest go first, which keeps the queue short. */
final class TaskQueue {
    private final Deque<ListingTask> waiting;
    private final BooleanSupplier mustStop;
    private int running;
    private boolean hasCrashed;

    TaskQueue(List<ListingTask> tasks, BooleanSupplier mustStop) {
        this.waiting = new ArrayDeque<>(tasks);
        this.mustStop = mustStop;
    }

    /** The tasks that were left when it had to stop. */
    List<ListingTask> run(int threads, Function<ListingTask, List<ListingTask>> work) {
        new Workers(threads).forEach(threads, thread -> {
            for (ListingTask task; (task = take()) != null; ) {
                List<ListingTask> more = null;
                try {
                    more = work.apply(task);
                } finally {
                    finish(more);
                }
            }
        });
        return List.copyOf(waiting);
    }

    private synchronized @Nullable ListingTask take() {
        try {
            while (waiting.isEmpty() && running > 0) {
                wait();
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The listing was interrupted.", interrupted);
        }
        if (waiting.isEmpty() || hasCrashed || mustStop.getAsBoolean()) {
            return null;
        }
        running++;
        return waiting.pop();
    }

    private synchronized void finish(@Nullable List<ListingTask> more) {
        running--;
        if (more == null) {
            hasCrashed = true;
        } else {
            more.forEach(waiting::push);
        }
        if (running == 0 || !waiting.isEmpty()) {
            notifyAll();
        }
    }
}
