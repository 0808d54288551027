package io.pqax.storage.internal.http;

import io.pqax.storage.RetryPolicy;
import io.pqax.storage.StorageException;
import java.util.concurrent.locks.ReentrantLock;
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

    HostHealth(RetryPolicy policy) {
        this.downNanos = policy.longestWait().toNanos();
    }

    boolean hasAnswered() {
        return hasAnswered;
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
    void gaveUp(long since, StorageException failure) {
        if (isInDoubt && testing.isHeldByCurrentThread()) {
            outage = new Outage(failure, System.nanoTime() + downNanos);
        } else if (!hasAnswered || answeredAt - since < 0) {
            isInDoubt = true;
        }
    }

    /**
     * Waits while another request tests the host, and throws if that found it down.
     *
     * @return whether the caller's request has just become the test
     */
    boolean beginTestIfInDoubt() throws InterruptedException {
        if (!awaitsTestByAnother()) {
            return false;
        }
        testing.lockInterruptibly();
        Outage known = outage;
        if (!isInDoubt) {
            testing.unlock();
            return false;
        }
        if (known != null && System.nanoTime() - known.until() < 0) {
            testing.unlock();
            throw new StorageException(
                    StorageException.Reason.UNAVAILABLE,
                    "Not tried, because the server seems to be down. "
                            + known.cause().getMessage());
        }
        return true;
    }

    boolean awaitsTestByAnother() {
        return isInDoubt && !testing.isHeldByCurrentThread();
    }

    /** Lets the waiting requests go on, if the caller's request was the test. */
    void endTest() {
        if (testing.isHeldByCurrentThread()) {
            testing.unlock();
        }
    }
}
