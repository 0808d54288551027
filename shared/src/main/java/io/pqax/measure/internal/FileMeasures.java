package io.pqax.measure.internal;

import static io.pqax.measure.internal.NanMath.integer;
import static io.pqax.measure.internal.NanMath.number;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.Unknown;
import io.pqax.format.fields.Distribution;
import io.pqax.format.fields.DistributionFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.Measures;
import io.pqax.measure.TableMeasureFields;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** The sizes and the V-Order of a table's files: from the files if they are kept, else from its summary. */
public final class FileMeasures {
    private FileMeasures() {}

    public static void measure(Row table, KeptFiles files, Row measures) {
        long[] sizes = files.sizes();
        Map<String, Object> kept = Distribution.of(sizes);
        Map<String, Object> figures = kept != null ? kept : table.getOr(TableFields.FILE_SIZES, Map.of());
        ToDoubleFunction<Field<Long>> figure = member -> NanMath.of(Unknown.unbox((Long) figures.get(member.name())));
        double fileCount = NanMath.of(table, TableFields.FILE_COUNT);
        measures.set(
                        TableMeasureFields.FILE_SIZES_COUNT,
                        integer(NanMath.orElse(figure.applyAsDouble(DistributionFields.COUNT), fileCount)))
                .set(
                        TableMeasureFields.FILE_SIZES_SUM,
                        integer(NanMath.orElse(
                                figure.applyAsDouble(DistributionFields.SUM),
                                NanMath.of(table, TableFields.FILE_SIZE))))
                .set(TableMeasureFields.FILE_SIZES_MINIMUM, integer(figure.applyAsDouble(DistributionFields.MINIMUM)))
                .set(
                        TableMeasureFields.FILE_SIZES_FIRST_QUARTILE,
                        integer(figure.applyAsDouble(DistributionFields.FIRST_QUARTILE)))
                .set(TableMeasureFields.FILE_SIZES_MEDIAN, integer(figure.applyAsDouble(DistributionFields.MEDIAN)))
                .set(
                        TableMeasureFields.FILE_SIZES_THIRD_QUARTILE,
                        integer(figure.applyAsDouble(DistributionFields.THIRD_QUARTILE)))
                .set(TableMeasureFields.FILE_SIZES_MAXIMUM, integer(figure.applyAsDouble(DistributionFields.MAXIMUM)))
                .set(TableMeasureFields.SMALL_FILE_SIZE, Measures.SMALL_FILE_SIZE)
                .set(TableMeasureFields.TINY_FILE_SIZE, Measures.TINY_FILE_SIZE);
        below(
                Measures.SMALL_FILE_SIZE,
                sizes,
                measures,
                TableMeasureFields.SMALL_FILE_COUNT,
                TableMeasureFields.SMALL_FILE_SHARE);
        below(
                Measures.TINY_FILE_SIZE,
                sizes,
                measures,
                TableMeasureFields.TINY_FILE_COUNT,
                TableMeasureFields.TINY_FILE_SHARE);

        double stated = Math.min(1, NanMath.ratio(NanMath.of(table, TableFields.V_ORDERED_FILE_COUNT), fileCount));
        measures.set(TableMeasureFields.V_ORDER_SHARE, number(NanMath.orElse(files.vOrderShare(), stated)))
                .set(TableMeasureFields.V_ORDER_BYTES_SHARE, number(files.vOrderBytesShare()));
    }

    private static void below(long threshold, long[] sizes, Row measures, Field<Long> count, Field<Double> share) {
        if (sizes.length == 0) {
            measures.set(share, number(leastShareBelow(threshold, measures)));
            return;
        }
        long below = Arrays.stream(sizes).filter(size -> size < threshold).count();
        measures.set(count, below).set(share, (double) below / sizes.length);
    }

    private static double leastShareBelow(long threshold, Row measures) {
        List<Field<Long>> largestFirst = List.of(
                TableMeasureFields.FILE_SIZES_MAXIMUM,
                TableMeasureFields.FILE_SIZES_THIRD_QUARTILE,
                TableMeasureFields.FILE_SIZES_MEDIAN,
                TableMeasureFields.FILE_SIZES_FIRST_QUARTILE,
                TableMeasureFields.FILE_SIZES_MINIMUM);
        double[] shares = {
            1, 0.75, 0.5, 0.25, NanMath.ratio(1, NanMath.of(measures, TableMeasureFields.FILE_SIZES_COUNT))
        };
        double share = NanMath.ABSENT;
        for (int i = 0; i < shares.length; i++) {
            long size = measures.getLong(largestFirst.get(i));
            if (size >= threshold) {
                share = 0;
            } else if (size >= 0) {
                return shares[i];
            }
        }
        return share;
    }
}
