package io.pqax.storage.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.IntSummaryStatistics;
import java.util.Random;
import java.util.function.IntSupplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LimitTest {
    private final Random random = new Random(1);
    private final Limit limit = new Limit(128);

    /** The values that the limit takes over some answers. */
    private static IntSummaryStatistics feed(Limit limit, int answers, IntSupplier status) throws InterruptedException {
        IntSummaryStatistics limits = new IntSummaryStatistics();
        for (int answer = 0; answer < answers; answer++) {
            limit.record(limit.enter(), status.getAsInt());
            limit.leave();
            limits.accept(limit.current());
        }
        return limits;
    }

    @Test
    void storeThatKeepsUpGetsTheCeilingAfterOneRound() throws InterruptedException {
        feed(limit, limit.current(), () -> 206);

        assertThat(limit.current()).isEqualTo(128);
    }

    @Test
    void sporadic503sCostNoSpeed() throws InterruptedException {
        assertThat(feed(limit, 100_000, () -> random.nextInt(10) == 0 ? 503 : 206)
                        .getAverage())
                .isGreaterThan(125);
    }

    @Test
    void steadyPushBackLowersItAndItRecovers() throws InterruptedException {
        for (int status : new int[] {429, 503}) {
            feed(limit, 200, () -> status);
            assertThat(limit.current()).isEqualTo(2);

            feed(limit, 2000, () -> 206);
            assertThat(limit.current()).isEqualTo(128);
        }
    }

    @Test
    void oneBurstOfRefusalsHalvesItOnce() throws InterruptedException {
        int ticket = limit.enter();
        for (int answer = 0; answer < 128; answer++) {
            limit.record(ticket, 429);
        }

        assertThat(limit.current()).isEqualTo(64);
    }

    @Property(seed = "1", tries = 100)
    void staysBetweenOneAndTheCeiling(@ForAll @IntRange(min = 1) int ceiling, @ForAll @IntRange(max = 100) int refused)
            throws InterruptedException {
        IntSummaryStatistics limits = feed(new Limit(ceiling), 2000, () -> random.nextInt(100) < refused ? 429 : 200);

        assertThat(limits.getMin()).isPositive();
        assertThat(limits.getMax()).isLessThanOrEqualTo(ceiling);
    }
}
