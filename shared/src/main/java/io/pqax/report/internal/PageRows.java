package io.pqax.report.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A long list of the page's data, as field names and rows of values. A row ends at its last value, so fields that are
 * mostly null come last. Rows are made as they are written.
 */
final class PageRows<T> {
    private final Map<String, Function<T, @Nullable Object>> fields = new LinkedHashMap<>();

    PageRows<T> field(String name, Function<T, @Nullable Object> value) {
        fields.put(name, value);
        return this;
    }

    Map<String, Object> of(List<T> items) {
        Iterable<List<@Nullable Object>> rows =
                () -> items.stream().map(this::row).iterator();
        return new TreeMap<>(Map.of("fields", fields.keySet(), "rows", rows));
    }

    /** A flag takes the least room as 1 or nothing. */
    static @Nullable Integer flag(boolean isSet) {
        return isSet ? 1 : null;
    }

    /** Five digits are more than an estimate deserves, and keep the page small. */
    static @Nullable Number money(@Nullable Double amount) {
        if (amount == null || !Double.isFinite(amount)) {
            return null;
        }
        return amount == 0 ? (Number) 0 : new BigDecimal(amount, new MathContext(5));
    }

    /** Each value as its difference from the last known one, which is short where little changes. */
    static List<@Nullable Long> differences(List<@Nullable Long> series) {
        List<@Nullable Long> differences = new ArrayList<>(series.size());
        long last = 0;
        for (Long value : series) {
            differences.add(value == null ? null : (Long) (value - last));
            last = value == null ? last : value;
        }
        return differences;
    }

    private List<@Nullable Object> row(T item) {
        List<@Nullable Object> values = new ArrayList<>(fields.size());
        fields.values().forEach(field -> values.add(field.apply(item)));
        while (!values.isEmpty() && values.get(values.size() - 1) == null) {
            values.remove(values.size() - 1);
        }
        return values;
    }
}
