package io.pqax.format;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A view of one row. Loops over millions of rows use {@link Rows} directly. */
public record Row(Rows rows, int index) {
    public long id() {
        return getLong(Objects.requireNonNull(rows.schema().idField(), "this table has no ids"));
    }

    public <T> @Nullable T get(Field<T> field) {
        return rows.get(index, field);
    }

    public <T> T getOr(Field<T> field, T fallback) {
        return Objects.requireNonNullElse(get(field), fallback);
    }

    /** The value, or {@link Unknown#UNKNOWN}. */
    public long getLong(Field<Long> field) {
        return rows.getLong(index, field);
    }

    public <T> Row set(Field<T> field, @Nullable T value) {
        rows.set(index, field, value);
        return this;
    }

    public Row set(Field<Long> field, long value) {
        rows.set(index, field, value);
        return this;
    }
}
