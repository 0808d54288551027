package io.pqax.report.internal;

import io.pqax.advice.Advice;
import io.pqax.advice.Rule;
import io.pqax.advice.Sku;
import io.pqax.advice.Verdict;
import io.pqax.format.CollectionInfo;
import io.pqax.format.Field;
import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.DistributionFields;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.measure.ColumnMeasureFields;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.internal.NanMath;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a report has beyond an estate: each table's files and columns, each folder's kinds of file, and the issues. */
public record PageFootprint(FootprintDetails details, Advice advice) {
    private static final List<Field<? extends Number>> WHOLE_MEASURES = List.of(
            TableMeasureFields.DELETED,
            TableMeasureFields.STALE,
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

    private record FootprintJson(
            String collector,
            @Nullable Long level,
            @Nullable String sku,
            Histogram files,
            Histogram rowGroups,
            Object tables,
            Object folders,
            Object issues) {}

    private record JudgedTable(MeasuredTable measured, Verdict verdict) {
        Row row() {
            return measured.row();
        }
    }

    Stream<String> warnings() {
        return Stream.concat(details.measures().warnings().stream(), advice.warnings().stream());
    }

    Object json(PageHoldings holdings) {
        CollectionInfo collection = details.measures().collectionInfo();
        Sku sku = advice.sku();
        return new FootprintJson(
                Stream.of(collection.collectorApp(), collection.collectorAppVersion())
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining(" ")),
                collection.level(),
                sku == null ? null : sku.name(),
                details.files(),
                details.rowGroups(),
                tables(holdings),
                folders(),
                issues(holdings));
    }

    private Object tables(PageHoldings holdings) {
        List<MeasuredTable> measured = details.measures().tables();
        PageRows<JudgedTable> rows = new PageRows<JudgedTable>()
                .field("holding", table -> holdings.indexOf(0, table.row().id()))
                .field("format", table -> table.row().get(TableFields.FORMAT))
                .field("verdict", table -> table.verdict.kind().label())
                .field("reason", table -> table.verdict.reason())
                .field(
                        "unchecked",
                        table ->
                                table.verdict.unchecked().stream().map(Rule::id).toList())
                .field("files", table -> whole(table.row(), TableFields.FILE_COUNT))
                .field("footerCount", table -> whole(table.row(), TableFields.FOOTER_COUNT))
                .field("rowGroups", table -> whole(table.row(), TableFields.ROW_GROUP_COUNT))
                .field("lastWriteAt", table -> table.row().get(TableFields.LAST_WRITE_AT))
                .field("timeTravelFreeAt", table -> table.row().get(TableFields.TIME_TRAVEL_LAST_FREE_AT))
                .field("compression", table -> table.measured.measures().get(TableMeasureFields.COMPRESSION_RATIO))
                .field("fileSizes", table -> wholes(FILE_QUARTILES.stream().map(table.measured::term)))
                .field(
                        "groupRows",
                        table -> wholes(QUARTILES.stream()
                                .map(member -> NanMath.member(table.row(), TableFields.ROW_GROUP_ROW_COUNTS, member))))
                .field(
                        "columns",
                        table -> table.measured.columns().stream()
                                .map(PageFootprint::column)
                                .toList());
        WHOLE_MEASURES.forEach(
                measure -> rows.field(measure.name(), table -> NanMath.integer(table.measured.term(measure))));
        return rows.of(IntStream.range(0, measured.size())
                .mapToObj(index ->
                        new JudgedTable(measured.get(index), advice.verdicts().get(index)))
                .toList());
    }

    private Object folders() {
        Map<Long, List<Row>> sources =
                Measures.group(details.measures().summary().rows(SourceFields.SCHEMA), SourceFields.ID);
        return new PageRows<Row>()
                .field(
                        "item",
                        folder -> sources.getOrDefault(folder.getLong(FolderFields.SOURCE), List.of()).stream()
                                .map(source -> source.getOr(SourceFields.NAME, ""))
                                .findFirst()
                                .orElse(""))
                .field("path", folder -> folder.get(FolderFields.PATH))
                .field("files", folder -> folder.get(FolderFields.FILE_COUNT))
                .field("lastWriteAt", folder -> folder.get(FolderFields.LAST_MODIFIED_AT))
                .field("byKind", folder -> folder.get(FolderFields.SIZE_BY_KIND))
                .field("byAge", folder -> folder.get(FolderFields.SIZE_BY_AGE))
                .field("smallFolders", folder -> folder.get(FolderFields.SMALL_FOLDER_COUNT))
                .field("isExcluded", folder -> folder.get(FolderFields.IS_EXCLUDED))
                .of(details.measures().summary().rows(FolderFields.SCHEMA).stream()
                        .toList());
    }

    private Object issues(PageHoldings holdings) {
        return new PageRows<Row>()
                .field("holding", issue -> holdings.indexOf(0, issue.getLong(IssueFields.TABLE)))
                .field("code", issue -> issue.get(IssueFields.CODE))
                .field("message", issue -> issue.get(IssueFields.MESSAGE))
                .field("path", issue -> issue.get(IssueFields.PATH))
                .of(details.measures().summary().rows(IssueFields.SCHEMA).stream()
                        .toList());
    }

    /** A list rather than an object, since columns are most of the page: name, type, size, raw size, % null. */
    private static List<@Nullable Object> column(MeasuredColumn column) {
        Row row = column.row();
        double nullShare = NanMath.unbox(column.measures().get(ColumnMeasureFields.NULL_SHARE));
        return Arrays.<@Nullable Object>asList(
                column.name(),
                row.get(ColumnFields.DATA_TYPE),
                whole(row, ColumnFields.COMPRESSED_SIZE),
                whole(row, ColumnFields.UNCOMPRESSED_SIZE),
                NanMath.number(Math.ceil(nullShare * 10_000) / 100));
    }

    private static @Nullable Long whole(Row row, Field<Long> field) {
        return NanMath.integer(NanMath.of(row, field));
    }

    private static List<@Nullable Long> wholes(Stream<Double> terms) {
        return terms.<@Nullable Long>map(NanMath::integer).toList();
    }
}
