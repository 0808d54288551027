package io.pqax.estate.internal;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sums in which null is unknown. */
public final class Known {
    private Known() {}

    /** The sum over the items that know the figure; null if none does. */
    public static <T> @Nullable Long sum(List<T> items, Function<T, @Nullable Long> figure) {
        Long total = null;
        for (T item : items) {
            Long value = figure.apply(item);
            if (value != null) {
                total = total == null ? value : (Long) (total + value);
            }
        }
        return total;
    }
}
