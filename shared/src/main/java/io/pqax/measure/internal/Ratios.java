package io.pqax.measure.internal;

import static io.pqax.measure.internal.NanMath.number;
import static io.pqax.measure.internal.NanMath.ratio;

import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.DistributionFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.ColumnMeasureFields;
import io.pqax.measure.TableMeasureFields;
import java.util.List;
import java.util.Map;

/** The measures that are one total over another. */
public final class Ratios {
    private Ratios() {}

    public static void measureTable(Row table, List<Row> columns, Row measures) {
        double nonLive = NanMath.of(table, TableFields.NON_LIVE_FILE_SIZE);
        double coverage = of(table, TableFields.FOOTER_COUNT, TableFields.FILE_COUNT);
        boolean isWhollyRead = NanMath.of(table, TableFields.FOOTER_COUNT) == NanMath.of(table, TableFields.FILE_COUNT);
        double groupRows =
                isWhollyRead ? of(table, TableFields.ROW_COUNT, TableFields.ROW_GROUP_COUNT) : NanMath.ABSENT;
        measures.set(
                        TableMeasureFields.COMPRESSION_RATIO,
                        number(of(table, TableFields.UNCOMPRESSED_SIZE, TableFields.COMPRESSED_SIZE)))
                .set(
                        TableMeasureFields.DELETED_ROW_SHARE,
                        number(of(table, TableFields.DELETED_ROW_COUNT, TableFields.ROW_COUNT)))
                .set(
                        TableMeasureFields.AVERAGE_FILE_SIZE,
                        number(of(table, TableFields.FILE_SIZE, TableFields.FILE_COUNT)))
                .set(
                        TableMeasureFields.AVERAGE_ROW_GROUP_ROWS,
                        number(NanMath.orElse(mean(table, TableFields.ROW_GROUP_ROW_COUNTS), groupRows)))
                .set(TableMeasureFields.FOOTER_COVERAGE, number(coverage))
                .set(
                        TableMeasureFields.STALE_COLUMN_SHARE,
                        number(of(table, TableFields.STALE_COLUMN_SIZE, TableFields.COMPRESSED_SIZE)))
                .set(
                        TableMeasureFields.NON_LIVE_SHARE,
                        number(ratio(nonLive, NanMath.of(table, TableFields.FILE_SIZE) + nonLive)))
                .set(
                        TableMeasureFields.AVERAGE_PARTITION_SIZE,
                        number(NanMath.orElse(
                                mean(table, TableFields.PARTITION_SIZES),
                                of(table, TableFields.FILE_SIZE, TableFields.PARTITION_COUNT))))
                .set(TableMeasureFields.DICTIONARY_FALLBACK_SHARE, number(fallbackShare(columns)));
    }

    public static void measureColumn(Row column, Row measures) {
        double values = NanMath.of(column, ColumnFields.VALUE_COUNT) - NanMath.of(column, ColumnFields.NULL_COUNT);
        double valueBytes = NanMath.of(column, ColumnFields.UNENCODED_BYTE_ARRAY_DATA_BYTES);
        measures.set(
                        ColumnMeasureFields.NULL_SHARE,
                        number(Math.min(1, of(column, ColumnFields.NULL_COUNT, ColumnFields.VALUE_COUNT))))
                .set(
                        ColumnMeasureFields.COMPRESSION_RATIO,
                        number(of(column, ColumnFields.UNCOMPRESSED_SIZE, ColumnFields.COMPRESSED_SIZE)))
                .set(
                        ColumnMeasureFields.DICTIONARY_SHARE,
                        number(of(column, ColumnFields.DICTIONARY_CHUNK_COUNT, ColumnFields.CHUNK_COUNT)))
                .set(
                        ColumnMeasureFields.DICTIONARY_FALLBACK_SHARE,
                        number(of(column, ColumnFields.FALLBACK_CHUNK_COUNT, ColumnFields.DICTIONARY_CHUNK_COUNT)))
                .set(ColumnMeasureFields.AVERAGE_VALUE_LENGTH, number(ratio(valueBytes, Math.max(0, values))));
    }

    private static double of(Row row, Field<Long> numerator, Field<Long> denominator) {
        return ratio(NanMath.of(row, numerator), NanMath.of(row, denominator));
    }

    private static double mean(Row table, Field<Map<String, Object>> distribution) {
        return ratio(
                NanMath.member(table, distribution, DistributionFields.SUM),
                NanMath.member(table, distribution, DistributionFields.COUNT));
    }

    private static double fallbackShare(List<Row> columns) {
        double allFallbacks = 0;
        double allDictionaries = 0;
        for (Row column : columns) {
            double fallbacks = NanMath.of(column, ColumnFields.FALLBACK_CHUNK_COUNT);
            double dictionaries = NanMath.of(column, ColumnFields.DICTIONARY_CHUNK_COUNT);
            if (NanMath.isPresent(fallbacks + dictionaries)) {
                allFallbacks += fallbacks;
                allDictionaries += dictionaries;
            }
        }
        return ratio(allFallbacks, allDictionaries);
    }
}
