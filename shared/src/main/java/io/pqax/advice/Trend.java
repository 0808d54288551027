package io.pqax.advice;

import io.pqax.format.FootprintReader;

/** Folds earlier footprints, given oldest first, into an {@link AdviceMemory}. */
public final class Trend {
    AdviceMemory memory = AdviceMemory.NONE;

    public Trend add(FootprintReader earlier) {
        memory = Advisor.advise(earlier, AdviceSettings.DEFAULT, memory).memory();
        return this;
    }
}
