package io.pqax.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
    private static final List<Integer> NUMBERS = IntStream.range(0, 50).boxed().toList();

    @Test
    void nestedWorkKeepsItsOrderAndTheLimit() {
        Workers workers = new Workers(3);
        AtomicInteger running = new AtomicInteger();
        AtomicInteger peak = new AtomicInteger();

        List<List<Integer>> results = workers.map(
                NUMBERS,
                outer -> workers.map(NUMBERS, inner -> {
                    peak.accumulateAndGet(running.incrementAndGet(), Math::max);
                    Thread.yield();
                    running.decrementAndGet();
                    return inner;
                }));

        assertThat(results).hasSize(NUMBERS.size()).containsOnly(NUMBERS);
        assertThat(peak).hasValueBetween(1, 3);
    }

    @Test
    void aPipelineKeepsTheOrderAndStaysOneItemAhead() {
        for (int threads = 1; threads <= 3; threads++) {
            for (int count : List.of(0, 1, NUMBERS.size())) {
                AtomicInteger made = new AtomicInteger();
                List<Integer> used = new ArrayList<>();

                new Workers(threads).pipeline(() -> made.get() < count, made::getAndIncrement, item -> {
                    assertThat(made).hasValueBetween(item + 1, item + 2);
                    used.add(item);
                });

                assertThat(used).isEqualTo(NUMBERS.subList(0, count));
            }
        }
    }

    @Test
    void allThreadsWorkAtOnce() {
        Phaser together = new Phaser(8);

        new Workers(8).forEach(8, index -> together.arriveAndAwaitAdvance());

        assertThat(together.getPhase()).isEqualTo(1);
    }

    @Test
    void workThatWasBegunGivesItsResultOrItsOwnFailure() {
        assertThat(Workers.begin(() -> 7).get()).isEqualTo(7);
        assertThatThrownBy(Workers.begin(() -> Integer.valueOf("x"))::get).isInstanceOf(NumberFormatException.class);
    }

    @Test
    void aFailureReachesTheCaller() {
        assertThatThrownBy(() -> new Workers(4).map(NUMBERS, number -> 1 / (number - 20)))
                .isInstanceOf(ArithmeticException.class)
                .hasMessageContaining("zero");
    }

    @Test
    void whenTheSystemRefusesAThreadTheCallerDoesTheWork() {
        Workers workers = new Workers(4, task -> {
            throw new OutOfMemoryError("unable to create native thread");
        });

        assertThat(workers.map(List.of(1, 2, 3), number -> 2 * number)).containsExactly(2, 4, 6);
    }
}
