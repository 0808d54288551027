package io.pqax.diff;

import io.pqax.format.Field;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.TableOrder;
import io.pqax.measure.internal.NanMath;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What became of one table between two footprints. */
public sealed interface TableChange {
    /** The newer table, unless it was removed. */
    MeasuredTable table();

    /** The change in a value of the table: the value itself if it was added, negated if it was removed. */
    double delta(ToDoubleFunction<MeasuredTable> value);

    /** The change in the figure that an order goes by; NaN if it is unknown. */
    default double delta(TableOrder figure) {
        return delta(table -> switch (figure) {
            case TOTAL -> table.term(TableMeasureFields.TOTAL);
            case WASTE -> table.term(TableMeasureFields.WASTE);
            case ROWS -> NanMath.unbox(table.row().get(TableFields.ROW_COUNT));
            case FILES -> NanMath.unbox(table.row().get(TableFields.FILE_COUNT));
            case NAME -> 0;
        });
    }

    /** A new table. It is recreated if it takes the place of a removed one with another id. */
    record Added(MeasuredTable table, boolean isRecreated) implements TableChange {
        @Override
        public double delta(ToDoubleFunction<MeasuredTable> value) {
            return value.applyAsDouble(table);
        }
    }

    /** A table that is gone. It is recreated if an added one with another id takes its place. */
    record Removed(MeasuredTable table, boolean isRecreated) implements TableChange {
        @Override
        public double delta(ToDoubleFunction<MeasuredTable> value) {
            return -value.applyAsDouble(table);
        }
    }

    /** A table that both footprints have. A detail is null where it could not be compared. */
    record Kept(
            MeasuredTable older,
            MeasuredTable table,
            String matchedBy,
            ColumnChanges columns,
            @Nullable DetailChange files,
            @Nullable DetailChange partitions,
            @Nullable DetailChange commits)
            implements TableChange {
        @Override
        public double delta(ToDoubleFunction<MeasuredTable> value) {
            return value.applyAsDouble(table) - value.applyAsDouble(older);
        }

        public boolean isRenamed() {
            return differs(TableFields.NAME) || differs(TableFields.NAMESPACE);
        }

        /** A measure alone, such as the days since the last commit, changes nothing. */
        public boolean isChanged() {
            return isRenamed()
                    || differs(TableFields.SNAPSHOT_ID)
                    || Compared.anyDiffers(Compared.TABLE_TOTALS, older.row(), table.row())
                    || columns.isChange()
                    || Stream.of(files, partitions, commits).anyMatch(DetailChange::isChange);
        }

        private boolean differs(Field<?> field) {
            return !Objects.equals(older.row().get(field), table.row().get(field));
        }
    }
}
