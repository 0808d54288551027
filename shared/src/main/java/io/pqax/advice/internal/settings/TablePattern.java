package io.pqax.advice.internal.settings;

import io.pqax.internal.Wildcards;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.TableMeasureFields;

/** A table's label, or {@code source/label}, with {@link Wildcards}. */
public record TablePattern(String text) {
    public boolean matches(MeasuredTable table) {
        return matches(table.label())
                || matches(table.measures().getOr(TableMeasureFields.SOURCE_NAME, "") + "/" + table.label());
    }

    private boolean matches(String name) {
        return Wildcards.matches(text, name);
    }
}
