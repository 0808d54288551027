package io.pqax.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExportJobTest {
    @Test
    void aBatchHoldsEightMebibytesOrOneFootprint() {
        assertThat(ExportJob.batches(List.of(3, 5, 1, 90, 0, 8), mebibytes -> (long) mebibytes << 20))
                .containsExactly(List.of(3, 5), List.of(1), List.of(90), List.of(0, 8));
    }

    @Test
    void aBatchHoldsTwoHundredFootprints() {
        assertThat(ExportJob.batches(Collections.nCopies(401, 1), size -> size))
                .map(List::size)
                .containsExactly(200, 200, 1);
    }
}
