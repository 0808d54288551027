package io.pqax.estate.internal;

import io.pqax.measure.internal.NanMath;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One holding on two nights on which it could be compared. A side is null if it did not exist then. */
public record HoldingStep(
        @Nullable Holding before, @Nullable Holding tonight) {
    /** The change in a figure; NaN unless both sides know it. */
    public double delta(Function<Holding, @Nullable Number> figure) {
        return value(tonight, figure) - value(before, figure);
    }

    private static double value(@Nullable Holding holding, Function<Holding, @Nullable Number> figure) {
        return holding == null ? 0 : NanMath.unbox(figure.apply(holding));
    }
}
