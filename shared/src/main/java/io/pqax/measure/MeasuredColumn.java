package io.pqax.measure;

import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;

/**
 * A column with its measures.
 *
 * @param row its row in {@code columns}
 * @param measures its row of {@link ColumnMeasureFields}
 */
public record MeasuredColumn(Row row, Row measures) {
    public String name() {
        return row.getOr(ColumnFields.NAME, "");
    }
}
