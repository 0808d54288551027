package io.pqax.diff;

import io.pqax.diff.internal.Pairing;
import io.pqax.format.Field;
import io.pqax.format.fields.ColumnFields;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.MeasuredTable;
import java.util.List;
import java.util.Objects;

/** How the columns of a table differ. */
public record ColumnChanges(List<MeasuredColumn> added, List<MeasuredColumn> removed, List<Kept> kept) {
    /** A column that both footprints have. */
    public record Kept(MeasuredColumn older, MeasuredColumn newer, String matchedBy) {
        public boolean isRenamed() {
            return differs(ColumnFields.NAME);
        }

        public boolean isChanged() {
            return isRenamed()
                    || differs(ColumnFields.DATA_TYPE)
                    || differs(ColumnFields.IS_NULLABLE)
                    || Compared.anyDiffers(Compared.COLUMN_TOTALS, older.row(), newer.row());
        }

        boolean differs(Field<?> field) {
            return !Objects.equals(older.row().get(field), newer.row().get(field));
        }
    }

    static ColumnChanges of(MeasuredTable older, MeasuredTable newer) {
        Pairing<MeasuredColumn> pairing = Pairing.byIdThenName(
                older.columns(),
                newer.columns(),
                "fieldId",
                column -> column.row().get(ColumnFields.FIELD_ID),
                MeasuredColumn::name);
        List<Kept> kept = pairing.kept().stream()
                .map(pair -> new Kept(pair.older(), pair.newer(), pair.matchedBy()))
                .toList();
        return new ColumnChanges(pairing.added(), pairing.removed(), kept);
    }

    boolean isChange() {
        return !added.isEmpty() || !removed.isEmpty() || kept.stream().anyMatch(Kept::isChanged);
    }
}
