package io.pqax.measure;

import static io.pqax.measure.internal.NanMath.isPresent;
import static io.pqax.measure.internal.NanMath.number;
import static io.pqax.measure.internal.NanMath.orElse;
import static io.pqax.measure.internal.NanMath.ratio;

import io.pqax.format.Row;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.internal.KeptFiles;
import io.pqax.measure.internal.NanMath;
import java.math.BigDecimal;
import java.math.MathContext;

/** Splits a table's bytes into live data, four kinds of waste and two of overhead. */
public final class StorageStack {
    /** Up to here a double holds every integer. */
    private static final double EXACT_LIMIT = 0x1p53;

    private StorageStack() {}

    /** The part of a size that its deleted rows take, if all rows are alike. */
    public static double deletedSize(double size, double deletedRows, double rows) {
        double deleted = Math.min(deletedRows, rows);
        if (size * deleted < EXACT_LIMIT || !isPresent(size * deleted)) {
            return deletedRows == 0 ? 0 : ratio(size * deleted, rows);
        }
        // Rounding the product too would change the last digit.
        return new BigDecimal(size)
                .multiply(new BigDecimal(deleted))
                .divide(new BigDecimal(rows), MathContext.DECIMAL128)
                .doubleValue();
    }

    static void measure(Row table, KeptFiles files, Row measures) {
        double fileSize = NanMath.of(table, TableFields.FILE_SIZE);
        double deleted = orElse(
                files.deletedSize(),
                deletedSize(
                        fileSize,
                        NanMath.of(table, TableFields.DELETED_ROW_COUNT),
                        NanMath.of(table, TableFields.ROW_COUNT)));
        double stale = NanMath.of(table, TableFields.STALE_COLUMN_SIZE);
        double metadata = NanMath.of(table, TableFields.METADATA_SIZE);
        double footers = NanMath.of(table, TableFields.FOOTER_SIZE);
        double live = Math.max(0, fileSize - orElse(deleted, 0) - orElse(footers, 0) - orElse(stale, 0));

        // The log still tracks files that VACUUM has deleted, so the listing caps what it says.
        double listed = NanMath.of(table, TableFields.UNREFERENCED_FILE_SIZE);
        double nonLive = Math.min(NanMath.of(table, TableFields.NON_LIVE_FILE_SIZE), orElse(listed, Double.MAX_VALUE));
        double unreferenced = listed - orElse(nonLive, 0);

        double waste = NanMath.sum(nonLive, unreferenced, deleted, stale);
        double overhead = NanMath.sum(metadata, footers);
        double data = live + orElse(waste, 0);
        String deletedSource = isPresent(files.deletedSize()) ? "files" : "table";
        measures.set(TableMeasureFields.LIVE, number(live))
                .set(TableMeasureFields.NON_LIVE, number(nonLive))
                .set(TableMeasureFields.UNREFERENCED, number(unreferenced))
                .set(TableMeasureFields.DELETED, number(deleted))
                .set(TableMeasureFields.STALE, number(stale))
                .set(TableMeasureFields.METADATA, number(metadata))
                .set(TableMeasureFields.FOOTERS, number(footers))
                .set(TableMeasureFields.DELETED_SOURCE, isPresent(deleted) ? deletedSource : null)
                .set(TableMeasureFields.LISTED, isPresent(listed))
                .set(TableMeasureFields.WASTE, number(waste))
                .set(TableMeasureFields.OVERHEAD, number(overhead))
                .set(TableMeasureFields.DATA, number(data))
                .set(TableMeasureFields.TOTAL, number(NanMath.sum(live, waste, overhead)))
                .set(TableMeasureFields.WASTE_SHARE, number(ratio(waste, data)))
                .set(TableMeasureFields.OVERHEAD_SHARE, number(ratio(overhead, data)))
                .set(TableMeasureFields.LIVE_DATA_SHARE, number(ratio(live, data)))
                .set(TableMeasureFields.NON_LIVE_DATA_SHARE, number(ratio(nonLive, data)))
                .set(TableMeasureFields.UNREFERENCED_DATA_SHARE, number(ratio(unreferenced, data)))
                .set(TableMeasureFields.DELETED_DATA_SHARE, number(ratio(deleted, data)))
                .set(TableMeasureFields.STALE_DATA_SHARE, number(ratio(stale, data)))
                .set(TableMeasureFields.METADATA_DATA_SHARE, number(ratio(metadata, data)))
                .set(TableMeasureFields.FOOTERS_DATA_SHARE, number(ratio(footers, data)));
    }
}
