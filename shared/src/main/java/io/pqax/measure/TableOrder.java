package io.pqax.measure;

import io.pqax.format.Field;
import io.pqax.measure.internal.NanMath;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The orders of tables, and of their changes: the largest first and the unknown last, or by name. */
public enum TableOrder {
    WASTE(TableMeasureFields.WASTE),
    TOTAL(TableMeasureFields.TOTAL),
    ROWS(TableMeasureFields.ROW_COUNT),
    FILES(TableMeasureFields.FILE_COUNT),
    NAME(null);

    /** The measure that decides; null for the order by name. */
    @SuppressWarnings("ImmutableEnumChecker") // A field's declaration never changes.
    private final @Nullable Field<? extends Number> measure;

    TableOrder(@Nullable Field<? extends Number> measure) {
        this.measure = measure;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static <T> Comparator<T> largestFirst(ToDoubleFunction<T> term) {
        return Comparator.comparingDouble(item -> -NanMath.orElse(term.applyAsDouble(item), -1));
    }

    /** Equal measures go by total, then by label. */
    List<MeasuredTable> sort(List<MeasuredTable> tables) {
        Comparator<MeasuredTable> order =
                this == NAME ? alone() : alone().thenComparing(TOTAL.alone()).thenComparing(NAME.alone());
        return tables.stream().sorted(order).toList();
    }

    private Comparator<MeasuredTable> alone() {
        Field<? extends Number> field = measure;
        return field == null ? Comparator.comparing(MeasuredTable::label) : largestFirst(table -> table.term(field));
    }
}
