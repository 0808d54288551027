package io.pqax.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MemoryTest {
    @Test
    void workThatAsksForMoreThanItsShareRunsAloneAndMayStillHaveABuffer() {
        AtomicInteger running = new AtomicInteger();

        List<Integer> together = new Workers(8)
                .map(
                        Collections.nCopies(200, Memory.HEAP),
                        bytes -> Memory.forTables(bytes, () -> {
                            int count = Memory.forBuffer(bytes, running::incrementAndGet);
                            Thread.yield();
                            running.decrementAndGet();
                            return count;
                        }));

        assertThat(together).containsOnly(1);
    }

    @Test
    void smallWorkRunsSideBySide() {
        Phaser allRunning = new Phaser(4);

        List<Integer> phases = new Workers(4)
                .map(
                        Collections.nCopies(4, Memory.HEAP / 16),
                        bytes -> Memory.forTables(bytes, allRunning::arriveAndAwaitAdvance));

        assertThat(phases).containsOnly(1);
    }

    @Test
    void aFullHeapIsCountedAndGivesItsShareBack() {
        long before = Memory.exhaustions();

        String result = Memory.orElse(
                () -> Memory.forTables(Memory.HEAP, () -> "x".repeat(Integer.MAX_VALUE)),
                () -> Memory.forTables(Memory.HEAP, () -> "full"));

        assertThat(result).isEqualTo("full");
        assertThat(Memory.exhaustions()).isEqualTo(before + 1);
    }
}
