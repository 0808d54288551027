package io.pqax.measure.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class WriteBehindTest {
    @Property(seed = "1", tries = 10)
    void theTextArrivesWholeAndInOrderHoweverItIsCutOrFlushed(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        StringBuilder expected = new StringBuilder();
        StringWriter arrived = new StringWriter();
        try (Writer out = new WriteBehind(arrived)) {
            for (int piece = 0; piece < 30; piece++) {
                String text = (piece + ",").repeat(random.nextInt(1 << random.nextInt(18)));
                expected.append(text);
                out.write(text);
                if (random.nextInt(8) == 0) {
                    out.flush();
                }
            }
        }
        assertThat(arrived.toString().contentEquals(expected)).isTrue();
    }
}
