package io.pqax.table.internal.parquet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The type of a column in a data file, in Spark's terms. */
public sealed interface ColumnType {
    /** The type of a column that holds only nulls. It merges with any other. */
    ColumnType VOID = new Simple("void");

    /** As {@code columns.dataType} has it, such as {@code array<struct<a:long>>}. */
    String text();

    /** A type that holds the values of both; null if Spark would refuse to read them as one. */
    static @Nullable ColumnType merge(ColumnType one, ColumnType other) {
        if (one.equals(VOID) || other.equals(VOID)) {
            return one.equals(VOID) ? other : one;
        }
        if (one instanceof Decimal left && other instanceof Decimal right && left.scale() == right.scale()) {
            return left.precision() >= right.precision() ? left : right;
        }
        if (one instanceof ArrayOf left && other instanceof ArrayOf right) {
            ColumnType element = merge(left.element(), right.element());
            return element == null ? null : new ArrayOf(element);
        }
        if (one instanceof MapOf left && other instanceof MapOf right) {
            ColumnType key = merge(left.key(), right.key());
            ColumnType value = merge(left.value(), right.value());
            return key == null || value == null ? null : new MapOf(key, value);
        }
        if (one instanceof Struct left && other instanceof Struct right) {
            return left.mergeFields(right);
        }
        return one.equals(other) ? one : null;
    }

    record Simple(String text) implements ColumnType {}

    record Decimal(int precision, int scale) implements ColumnType {
        @Override
        public String text() {
            return "decimal(" + precision + "," + scale + ")";
        }
    }

    record ArrayOf(ColumnType element) implements ColumnType {
        @Override
        public String text() {
            return "array<" + element.text() + ">";
        }
    }

    record MapOf(ColumnType key, ColumnType value) implements ColumnType {
        @Override
        public String text() {
            return "map<" + key.text() + "," + value.text() + ">";
        }
    }

    record Struct(List<FooterColumn> fields) implements ColumnType {
        @Override
        public String text() {
            return fields.stream()
                    .map(field -> field.name() + ":" + field.type().text())
                    .collect(Collectors.joining(",", "struct<", ">"));
        }

        private @Nullable Struct mergeFields(Struct other) {
            Map<String, FooterColumn> merged = new LinkedHashMap<>();
            for (List<FooterColumn> side : List.of(fields, other.fields)) {
                for (FooterColumn field : side) {
                    FooterColumn known = merged.get(field.name());
                    ColumnType type = known == null ? field.type() : merge(known.type(), field.type());
                    if (type == null) {
                        return null;
                    }
                    // A footprint does not show whether a nested field is nullable.
                    merged.put(field.name(), new FooterColumn(field.name(), type, true));
                }
            }
            return new Struct(List.copyOf(merged.values()));
        }
    }
}
