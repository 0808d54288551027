package io.pqax.diff;

import io.pqax.format.Row;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.CollectionMeasureFields;
import io.pqax.measure.ColumnMeasureFields;
import io.pqax.measure.FootprintHeader;
import io.pqax.measure.JsonObject;
import io.pqax.measure.MeasuredColumn;
import io.pqax.measure.MeasuredTable;
import io.pqax.measure.Measures;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.UnlistedPlaces;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison as JSON, with every total and measure of each kept table and column. */
final class DiffJson {
    private DiffJson() {}

    static JsonObject of(DiffListing listing) {
        Comparison comparison = listing.comparison();
        Comparison.Counts counts = comparison.counts();
        List<TableChange> shown = listing.shown();

        JsonObject json = new JsonObject()
                .put("older", header(listing.older(), comparison.older()))
                .put("newer", header(listing.newer(), comparison.newer()));
        FootprintHeader.withOptions(json, listing.order(), listing.top())
                .put(
                        "counts",
                        new JsonObject()
                                .put("added", counts.added())
                                .put("removed", counts.removed())
                                .put("kept", counts.kept())
                                .put("changed", counts.changed()))
                .put("collection", collection(comparison.olderTotals(), comparison.newerTotals()))
                .put(
                        "added",
                        only(TableChange.Added.class, shown)
                                .map(added -> table(added.table()).put("recreated", added.isRecreated())))
                .put(
                        "removed",
                        only(TableChange.Removed.class, shown)
                                .map(removed -> table(removed.table()).put("recreated", removed.isRecreated())))
                .put("kept", only(TableChange.Kept.class, shown).map(DiffJson::keptTable));
        List<String> olderUnlisted = new UnlistedPlaces(comparison.older().summary()).paths();
        List<String> newerUnlisted = new UnlistedPlaces(comparison.newer().summary()).paths();
        if (!comparison.unread().isEmpty() || !olderUnlisted.isEmpty() || !newerUnlisted.isEmpty()) {
            json.put("notRead", comparison.unread().stream().map(DiffJson::unreadTable))
                    .put(
                            "notListed",
                            new JsonObject().put("older", olderUnlisted).put("newer", newerUnlisted));
        }
        return json;
    }

    private static JsonObject unreadTable(UnreadTable unread) {
        return table(unread.table())
                .copy(unread.table().measures(), TableMeasureFields.SOURCE_NAME)
                .put("notReadIn", unread.unreadIn());
    }

    private static <T> Stream<T> only(Class<T> kind, List<TableChange> changes) {
        return changes.stream().filter(kind::isInstance).map(kind::cast);
    }

    private static JsonObject header(DiffListing.Input input, Measures measures) {
        return FootprintHeader.withCoverage(FootprintHeader.of(input.file(), input.footprint()), measures);
    }

    private static JsonObject collection(Row older, Row newer) {
        JsonObject json = Compared.json(Compared.COLLECTION, older, newer);
        Map<String, Object> before = older.getOr(CollectionMeasureFields.DEPTHS, Map.of());
        Map<String, Object> after = newer.getOr(CollectionMeasureFields.DEPTHS, Map.of());
        Set<String> depths = new TreeSet<>(before.keySet());
        depths.addAll(after.keySet());
        for (String depth : depths) {
            Compared count = new Compared("depths." + depth, CollectionMeasureFields.DEPTHS, depth);
            json.put(count.name(), count.json(before.getOrDefault(depth, 0L), after.getOrDefault(depth, 0L)));
        }
        return json;
    }

    private static JsonObject table(MeasuredTable table) {
        return new JsonObject()
                .copy(table.measures(), TableMeasureFields.ID, TableMeasureFields.LABEL)
                .copy(
                        table.row(),
                        TableFields.NAME,
                        TableFields.NAMESPACE,
                        TableFields.TABLE_ID,
                        TableFields.SNAPSHOT_ID,
                        TableFields.DETAIL_DEPTH)
                .put("columnCount", table.columns().size())
                .copy(table.row(), TableFields.FILE_COUNT, TableFields.FILE_SIZE, TableFields.ROW_COUNT)
                .copy(table.measures(), TableMeasureFields.TOTAL, TableMeasureFields.WASTE);
    }

    private static JsonObject column(MeasuredColumn column) {
        return new JsonObject()
                .copy(column.measures(), ColumnMeasureFields.ID, ColumnMeasureFields.LABEL)
                .copy(
                        column.row(),
                        ColumnFields.NAME,
                        ColumnFields.FIELD_ID,
                        ColumnFields.DATA_TYPE,
                        ColumnFields.IS_NULLABLE,
                        ColumnFields.COMPRESSED_SIZE);
    }

    private static JsonObject keptTable(TableChange.Kept kept) {
        ColumnChanges columns = kept.columns();
        DetailChange commits = kept.commits();
        return status(kept.isChanged(), kept.matchedBy(), kept.isRenamed())
                .put("older", table(kept.older()))
                .put("newer", table(kept.table()))
                .put(
                        "totals",
                        Compared.json(
                                Compared.TABLE_TOTALS,
                                kept.older().row(),
                                kept.table().row()))
                .put(
                        "measures",
                        Compared.json(
                                Compared.TABLE_MEASURES,
                                kept.older().measures(),
                                kept.table().measures()))
                .put(
                        "columns",
                        new JsonObject()
                                .put("added", columns.added().stream().map(DiffJson::column))
                                .put("removed", columns.removed().stream().map(DiffJson::column))
                                .put("kept", columns.kept().stream().map(DiffJson::keptColumn)))
                .put("files", withSizes(kept.files()))
                .put("partitions", withSizes(kept.partitions()))
                .put("commits", commits == null ? null : counts(commits));
    }

    private static JsonObject keptColumn(ColumnChanges.Kept kept) {
        return status(kept.isChanged(), kept.matchedBy(), kept.isRenamed())
                .put("older", column(kept.older()))
                .put("newer", column(kept.newer()))
                .put(
                        "totals",
                        Compared.json(
                                Compared.COLUMN_TOTALS,
                                kept.older().row(),
                                kept.newer().row()))
                .put(
                        "measures",
                        Compared.json(
                                Compared.COLUMN_MEASURES,
                                kept.older().measures(),
                                kept.newer().measures()));
    }

    private static JsonObject status(boolean isChanged, String matchedBy, boolean isRenamed) {
        return new JsonObject()
                .put("status", isChanged ? "changed" : "unchanged")
                .put("matchedBy", matchedBy)
                .put("renamed", isRenamed);
    }

    private static JsonObject counts(DetailChange change) {
        return new JsonObject()
                .put("added", change.added())
                .put("removed", change.removed())
                .put("kept", change.kept());
    }

    private static @Nullable JsonObject withSizes(@Nullable DetailChange change) {
        return change == null
                ? null
                : counts(change)
                        .put("changed", change.changed())
                        .put("addedFileSize", change.addedFileSize())
                        .put("removedFileSize", change.removedFileSize());
    }
}
