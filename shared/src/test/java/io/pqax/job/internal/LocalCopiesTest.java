package io.pqax.job.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pqax.storage.LocalStore;
import io.pqax.storage.WritableStore;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LocalCopiesTest {
    @TempDir
    Path folder;

    @Test
    void aCopyWaitsUntilTheDiskHasRoomForIt() throws Exception {
        List<LocalCopies.StoredFile> large = remoteFile(LocalCopies.BUDGET_BYTES * 3 / 4);
        List<LocalCopies.StoredFile> small = remoteFile(LocalCopies.BUDGET_BYTES / 4);
        AtomicBoolean wasCopied = new AtomicBoolean();
        Thread second = new Thread(() -> LocalCopies.use(large, copies -> wasCopied.getAndSet(true)));

        LocalCopies.use(large, first -> {
            int besideIt = LocalCopies.use(small, List::size);
            assertThat(besideIt).isOne();
            second.start();
            while (second.isAlive() && second.getState() != Thread.State.WAITING) {
                Thread.yield();
            }
            return assertThat(wasCopied).isFalse();
        });
        second.join();

        assertThat(wasCopied).isTrue();
    }

    @Test
    void aFileOverTheBudgetHasTheDiskToItselfAndAFailureGivesItBack() throws IOException {
        List<LocalCopies.StoredFile> huge = remoteFile(LocalCopies.BUDGET_BYTES + (1 << 20));

        assertThatThrownBy(() -> LocalCopies.use(huge, copies -> copies.get(1)))
                .isInstanceOf(IndexOutOfBoundsException.class);

        int afterwards = LocalCopies.use(huge, List::size);
        assertThat(afterwards).isOne();
    }

    /** A sparse file in a store that is not local, and whose downloads write nothing. */
    private List<LocalCopies.StoredFile> remoteFile(long size) throws IOException {
        String name = size + ".pqax";
        try (RandomAccessFile sparse = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
            sparse.setLength(size);
        }
        WritableStore remote = (WritableStore) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {WritableStore.class},
                (self, method, arguments) ->
                        method.getName().equals("download") ? null : method.invoke(new LocalStore(folder), arguments));
        return List.of(new LocalCopies.StoredFile(remote, name));
    }
}
