package io.pqax.report.internal;

import io.pqax.advice.Rule;
import io.pqax.diff.TableChange;
import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.DistributionFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.ColumnMeasureFields;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.internal.NanMath;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tables and their changes as the page's data has them. */
final class TableItems {
    private static final List<Field<? extends Number>> WHOLE_MEASURES = List.of(
            TableMeasureFields.LIVE,
            TableMeasureFields.NON_LIVE,
            TableMeasureFields.UNREFERENCED,
            TableMeasureFields.DELETED,
            TableMeasureFields.STALE,
            TableMeasureFields.METADATA,
            TableMeasureFields.FOOTERS,
            TableMeasureFields.ROW_COUNT,
            TableMeasureFields.PARTITIONS,
            TableMeasureFields.LAST_COMMIT_AT,
            TableMeasureFields.LAST_VACUUM_AT,
            TableMeasureFields.LAST_OPTIMIZE_AT);
    private static final List<Field<Long>> FILE_QUARTILES = List.of(
            TableMeasureFields.FILE_SIZES_MINIMUM,
            TableMeasureFields.FILE_SIZES_FIRST_QUARTILE,
            TableMeasureFields.FILE_SIZES_MEDIAN,
            TableMeasureFields.FILE_SIZES_THIRD_QUARTILE,
            TableMeasureFields.FILE_SIZES_MAXIMUM);
    private static final List<Field<Long>> QUARTILES = List.of(
            DistributionFields.MINIMUM,
            DistributionFields.FIRST_QUARTILE,
            DistributionFields.MEDIAN,
            DistributionFields.THIRD_QUARTILE,
            DistributionFields.MAXIMUM);

    private TableItems() {}

    static PageObject table(Night.Table table, Timeline.Series series) {
        MeasuredTable measured = table.measured();
        Row row = measured.row();
        PageObject item = new PageObject()
                .put("id", row.id())
                .put("label", measured.label())
                .put("source", table.verdict().place().sourceName())
                .put("format", row.get(TableFields.FORMAT))
                .put("verdict", table.verdict().kind().label())
                .put("reason", table.verdict().reason())
                .put(
                        "unchecked",
                        table.verdict().unchecked().stream().map(Rule::id).toList())
                .put("isCountedElsewhere", table.isCountedElsewhere())
                .put("isListed", measured.measures().get(TableMeasureFields.LISTED))
                .put("canReclaim", table.canReclaim())
                .whole("total", table.total())
                .whole("reclaimable", table.reclaimable())
                .whole("files", table.files())
                .whole("footerCount", NanMath.of(row, TableFields.FOOTER_COUNT))
                .whole("rowGroups", NanMath.of(row, TableFields.ROW_GROUP_COUNT))
                .put("compression", measured.measures().get(TableMeasureFields.COMPRESSION_RATIO))
                .put("fileSizes", wholes(FILE_QUARTILES.stream().map(measured::term)))
                .put(
                        "groupRows",
                        wholes(QUARTILES.stream()
                                .map(member -> NanMath.member(row, TableFields.ROW_GROUP_ROW_COUNTS, member))))
                .put("history", wholes(Arrays.stream(series.totals).boxed()))
                .put(
                        "columns",
                        measured.columns().stream().map(TableItems::column).toList());
        WHOLE_MEASURES.forEach(measure -> item.whole(measure.name(), measured.term(measure)));
        return item;
    }

    static PageObject change(TableChange change) {
        MeasuredTable table = change.table();
        PageObject item =
                new PageObject().whole("bytes", change.storedDelta(each -> each.term(TableMeasureFields.TOTAL)));
        if (change instanceof TableChange.Removed) {
            return item.put("removed", table.label())
                    .put("source", table.place().sourceName());
        }
        return item.put("table", table.row().id()).put("isAdded", change instanceof TableChange.Added);
    }

    /** A list rather than an object, since columns are most of the page: name, type, size, raw size, % null. */
    private static List<@Nullable Object> column(MeasuredColumn column) {
        Row row = column.row();
        double nullShare = NanMath.unbox(column.measures().get(ColumnMeasureFields.NULL_SHARE));
        return Arrays.<@Nullable Object>asList(
                column.name(),
                row.get(ColumnFields.DATA_TYPE),
                NanMath.integer(NanMath.of(row, ColumnFields.COMPRESSED_SIZE)),
                NanMath.integer(NanMath.of(row, ColumnFields.UNCOMPRESSED_SIZE)),
                NanMath.number(Math.ceil(nullShare * 10_000) / 100));
    }

    private static List<@Nullable Long> wholes(Stream<Double> terms) {
        return terms.<@Nullable Long>map(NanMath::integer).toList();
    }
}
