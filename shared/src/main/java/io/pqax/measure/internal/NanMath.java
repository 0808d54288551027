package io.pqax.measure.internal;

import io.pqax.format.Field;
import io.pqax.format.Row;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The arithmetic of measures. An absent term is NaN, so that whatever is computed from it is absent too. */
public final class NanMath {
    public static final double ABSENT = Double.NaN;

    private NanMath() {}

    /** A count or size; a negative one is absent. */
    public static double of(Row row, Field<Long> field) {
        return of(row.getLong(field));
    }

    public static double of(long value) {
        return value < 0 ? ABSENT : (double) value;
    }

    /** A member of an object, such as a distribution. */
    public static double member(Row row, Field<Map<String, Object>> object, Field<Long> member) {
        return row.getOr(object, Map.of()).get(member.name()) instanceof Long value ? of(value) : ABSENT;
    }

    public static boolean isPresent(double term) {
        return !Double.isNaN(term);
    }

    public static double orElse(double term, double fallback) {
        return isPresent(term) ? term : fallback;
    }

    public static double ratio(double numerator, double denominator) {
        return denominator == 0 ? ABSENT : numerator / denominator;
    }

    /** The sum of the terms that are present, in their order; absent if all are. */
    public static double sum(double... terms) {
        double sum = ABSENT;
        for (double term : terms) {
            sum = isPresent(term) ? orElse(sum, 0) + term : sum;
        }
        return sum;
    }

    public static @Nullable Double number(double term) {
        return isPresent(term) ? term : null;
    }

    public static @Nullable Long integer(double term) {
        return isPresent(term) ? Math.round(term) : null;
    }

    public static double unbox(@Nullable Number value) {
        return value == null ? ABSENT : value.doubleValue();
    }
}
