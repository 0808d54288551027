package io.pqax.storage.internal.http;

import io.pqax.storage.RetryPolicy;
import io.pqax.storage.StorageException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps thousands of requests from each using up its tries on a host that is down.
 *
 * <p>A host is in doubt when a request gave up and nothing else was answered meanwhile. That may be one bad file, so
 * the next request tests the host while the others wait. If it fails too, all fail at once for a while. Any answer
 * ends the doubt.
 */
final class HostHealth {
    private final long downNanos;
    private final ReentrantLock testing = new ReentrantLock();
    private volatile boolean hasAnswered;
    private volatile long answeredAt;
    private volatile boolean isInDoubt;
    private volatile @Nullable Outage outage;

    private record Outage(StorageException cause, long until) {}

    HostHealth(RetryPolicy patience) {
        this.downNanos = patience.longestWait().toNanos();
    }

    boolean hasAnswered() {
        return hasAnswered;
    }

    boolean isInDoubt() {
        return isInDoubt;
    }

    void answered() {
        answeredAt = System.nanoTime();
        hasAnswered = true;
        if (isInDoubt) {
            isInDoubt = false;
            outage = null;
        }
    }

    /** @param since the {@link System#nanoTime} of the request's first failure */
    void gaveUp(long since) {
        if (!hasAnswered || answeredAt - since < 0) {
            isInDoubt = true;
        }
    }

    /** Runs a request as the test of a host in doubt. Null if another request has ended the doubt meanwhile. */
    <T> @Nullable T test(Supplier<T> request) {
        testing.lock();
        try {
            if (!isInDoubt) {
                return null;
            }
            Outage known = outage;
            if (known != null && System.nanoTime() - known.until() < 0) {
                throw new StorageException(
                        StorageException.Reason.FAILED,
                        "Not tried, because the server seems to be down. "
                                + known.cause().getMessage());
            }
            return attempt(request);
        } finally {
            testing.unlock();
        }
    }

    private <T> T attempt(Supplier<T> request) {
        try {
            return request.get();
        } catch (StorageException failure) {
            if (isInDoubt) {
                outage = new Outage(failure, System.nanoTime() + downNanos);
            }
            throw failure;
        }
    }
}
