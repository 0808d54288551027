package io.pqax.advice;

import io.pqax.collect.Wildcards;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.TableMeasureFields;

/** A table's label, or {@code source/label}, with {@link Wildcards}. */
record TablePattern(String text) {
    boolean matches(MeasuredTable table) {
        return matches(table.label())
                || matches(table.measures().getOr(TableMeasureFields.SOURCE_NAME, "") + "/" + table.label());
    }

    private boolean matches(String name) {
        return Wildcards.matches(text, name);
    }
}
