package io.pqax.measure;

import io.pqax.format.CollectionInfo;
import io.pqax.format.Field;
import io.pqax.format.FootprintReader;
import io.pqax.format.Row;
import io.pqax.format.RowSet;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.IssueFields;
import io.pqax.format.fields.OperationFields;
import io.pqax.format.fields.SourceFields;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.own.FolderFields;
import io.pqax.measure.internal.CollectionTotals;
import io.pqax.measure.internal.FileMeasures;
import io.pqax.measure.internal.HistoryMeasures;
import io.pqax.measure.internal.KeptDetails;
import io.pqax.measure.internal.KeptFiles;
import io.pqax.measure.internal.NanMath;
import io.pqax.measure.internal.Ratios;
import io.pqax.measure.internal.WorkspaceName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The measures of a footprint. They are computed from its summary, files and partitions, and never stored in it. */
public final class Measures {
    public static final long SMALL_FILE_SIZE = 128L << 20;
    public static final long TINY_FILE_SIZE = 8L << 20;

    private final RowSet summary;
    private final CollectionInfo collectionInfo;
    private final KeptDetails details;
    private final List<MeasuredTable> tables = new ArrayList<>();
    private final Rows tableRows = new Rows(TableMeasureFields.SCHEMA);
    private final Rows columnRows = new Rows(ColumnMeasureFields.SCHEMA);
    private final Row collection;

    private Measures(RowSet summary, CollectionInfo collectionInfo, KeptDetails details) {
        this.summary = summary;
        this.collectionInfo = collectionInfo;
        this.details = details;
        measureTables();
        collection =
                CollectionTotals.of(tables, summary.rows(SourceFields.SCHEMA).size(), columnRows.size());
    }

    /** A broken part of files or partitions becomes a warning, and the summary stands in for it. */
    public static Measures of(FootprintReader footprint) {
        return of(footprint, part -> {});
    }

    /** Also hands on each part of files and partitions, so that a caller who needs them need not parse them again. */
    public static Measures of(FootprintReader footprint, Consumer<Rows> onPart) {
        return new Measures(
                footprint.summary(), footprint.manifest().collection(), KeptDetails.read(footprint, onPart));
    }

    /** Reads no detail part. Deleted bytes are then estimated for whole tables, and small files are not counted. */
    public static Measures ofSummary(FootprintReader footprint) {
        return ofSummary(footprint.summary(), footprint.manifest().collection());
    }

    public static Measures ofSummary(RowSet summary, CollectionInfo collectionInfo) {
        return new Measures(summary, collectionInfo, new KeptDetails());
    }

    /** Rows by the id that they refer to, each list in the footprint's order. */
    public static Map<Long, List<Row>> group(Rows rows, Field<Long> reference) {
        Map<Long, List<Row>> groups = new HashMap<>();
        for (Row row : rows) {
            groups.computeIfAbsent(row.getLong(reference), id -> new ArrayList<>())
                    .add(row);
        }
        return groups;
    }

    public RowSet summary() {
        return summary;
    }

    public CollectionInfo collectionInfo() {
        return collectionInfo;
    }

    /** The name of the workspace, folder or share that was collected. */
    public String workspace() {
        return WorkspaceName.of(summary.rows(SourceFields.SCHEMA));
    }

    /** Fabric's id of the workspace, which outlasts a rename; null if it is not known. */
    public @Nullable String workspaceId() {
        Rows sources = summary.rows(SourceFields.SCHEMA);
        return sources.isEmpty() ? null : sources.get(0, SourceFields.WORKSPACE_ID);
    }

    /** Whether the footprint accounts for the files outside its tables. Those of other collectors and of shares do not. */
    public boolean hasLedger() {
        return !summary.rows(FolderFields.SCHEMA).isEmpty();
    }

    /** In the footprint's order. */
    public List<MeasuredTable> tables() {
        return Collections.unmodifiableList(tables);
    }

    public List<MeasuredTable> tables(TableOrder order) {
        return order.sort(tables);
    }

    /** The one row of {@link CollectionMeasureFields}. */
    public Row collection() {
        return collection;
    }

    /** The same row for the tables that remain, and for the sources that they lie in. */
    public Row collectionWithout(Predicate<MeasuredTable> isLeftOut) {
        List<MeasuredTable> rest = tables.stream().filter(isLeftOut.negate()).toList();
        if (rest.size() == tables.size()) {
            return collection;
        }
        return CollectionTotals.of(
                rest,
                rest.stream()
                        .map(MeasuredTable::source)
                        .filter(Objects::nonNull)
                        .distinct()
                        .count(),
                rest.stream().mapToLong(table -> table.columns().size()).sum());
    }

    /** {@code tableMeasures}, {@code columnMeasures} and {@code collectionMeasures}, as an export writes them. */
    public List<Rows> rows() {
        return List.of(tableRows, columnRows, collection.rows());
    }

    /** Issues of no one table, such as a lakehouse that could not be listed: whole tables may be missing. */
    public long gaps() {
        return summary.rows(IssueFields.SCHEMA).stream()
                .filter(issue -> issue.get(IssueFields.TABLE) == null)
                .count();
    }

    boolean hasFiles() {
        return details.hasFiles();
    }

    /** Whether a part of this detail table could not be read. */
    public boolean isBroken(TableSchema detail) {
        return details.isBroken(detail);
    }

    public List<String> warnings() {
        return details.warnings();
    }

    private void measureTables() {
        Rows allColumns = summary.rows(ColumnFields.SCHEMA);
        Map<Long, List<Row>> sources = group(summary.rows(SourceFields.SCHEMA), SourceFields.ID);
        Map<Long, List<Row>> operations = group(summary.rows(OperationFields.SCHEMA), OperationFields.TABLE);
        Map<Long, List<Row>> issues = group(summary.rows(IssueFields.SCHEMA), IssueFields.TABLE);
        Map<Long, List<Row>> columnsByTable = group(allColumns, ColumnFields.TABLE);
        for (Row column : allColumns) {
            Row measures = columnRows
                    .add()
                    .set(ColumnMeasureFields.ID, column.id())
                    .set(ColumnMeasureFields.TABLE, column.getLong(ColumnFields.TABLE))
                    .set(ColumnMeasureFields.NAME, column.get(ColumnFields.NAME))
                    .set(ColumnMeasureFields.LABEL, column.get(ColumnFields.NAME));
            Ratios.measureColumn(column, measures);
        }
        for (Row table : summary.rows(TableFields.SCHEMA)) {
            List<Row> named = sources.get(table.getLong(TableFields.SOURCE));
            Row source = named == null ? null : named.get(0);
            // Removed, so that tables that repeat an id cannot multiply the work.
            List<Row> columns = Objects.requireNonNullElse(columnsByTable.remove(table.id()), List.of());
            List<Row> history = Objects.requireNonNullElse(operations.remove(table.id()), List.of());
            KeptFiles files = details.takeFiles(table.id());
            Row measures = describe(table, source);
            StorageStack.measure(table, files, measures);
            FileMeasures.measure(table, files, measures);
            Ratios.measureTable(table, columns, measures);
            HistoryMeasures.measure(table, history, collectionInfo.collectedAt(), measures);
            details.partitions(table.id()).measure(table, measures);
            tables.add(new MeasuredTable(
                    table,
                    source,
                    measures,
                    attach(columns, table, measures),
                    Objects.requireNonNullElse(issues.remove(table.id()), List.of())));
        }
    }

    private Row describe(Row table, @Nullable Row source) {
        List<String> names = new ArrayList<>(table.getOr(TableFields.NAMESPACE, List.of()));
        names.add(table.getOr(TableFields.NAME, ""));
        return tableRows
                .add()
                .set(TableMeasureFields.ID, table.id())
                .set(TableMeasureFields.NAME, table.get(TableFields.NAME))
                .set(TableMeasureFields.LABEL, String.join(".", names))
                .set(TableMeasureFields.SOURCE_NAME, source == null ? null : source.get(SourceFields.NAME))
                .set(TableMeasureFields.DETAIL_DEPTH, table.get(TableFields.DETAIL_DEPTH))
                .set(TableMeasureFields.ROW_COUNT, count(table, TableFields.ROW_COUNT))
                .set(TableMeasureFields.FILE_COUNT, count(table, TableFields.FILE_COUNT))
                .set(TableMeasureFields.FILE_SIZE, count(table, TableFields.FILE_SIZE))
                .set(TableMeasureFields.NON_LIVE_FILE_COUNT, count(table, TableFields.NON_LIVE_FILE_COUNT))
                .set(
                        TableMeasureFields.NON_LIVE_OLDEST_REMOVED_AT,
                        table.getLong(TableFields.NON_LIVE_OLDEST_REMOVED_AT))
                .set(
                        TableMeasureFields.NON_LIVE_NEWEST_REMOVED_AT,
                        table.getLong(TableFields.NON_LIVE_NEWEST_REMOVED_AT))
                .set(TableMeasureFields.UNREFERENCED_FILE_COUNT, count(table, TableFields.UNREFERENCED_FILE_COUNT));
    }

    private List<MeasuredColumn> attach(List<Row> columns, Row table, Row tableMeasures) {
        List<MeasuredColumn> measured = new ArrayList<>();
        for (Row column : columns) {
            double without = NanMath.ratio(
                    NanMath.of(column, ColumnFields.FILE_COUNT_WITHOUT_COLUMN),
                    NanMath.of(table, TableFields.FOOTER_COUNT));
            Row measures = columnRows
                    .row(column.index())
                    .set(ColumnMeasureFields.TABLE_LABEL, tableMeasures.get(TableMeasureFields.LABEL))
                    .set(ColumnMeasureFields.FILES_WITHOUT_COLUMN_SHARE, NanMath.number(without));
            measured.add(new MeasuredColumn(column, measures));
        }
        return measured;
    }

    private static @Nullable Long count(Row table, Field<Long> field) {
        return NanMath.integer(NanMath.of(table, field));
    }
}
