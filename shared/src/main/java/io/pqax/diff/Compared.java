package io.pqax.diff;

import io.pqax.format.Field;
import io.pqax.format.FieldType;
import io.pqax.format.Row;
import io.pqax.format.TableSchema;
import io.pqax.format.fields.ColumnFields;
import io.pqax.format.fields.TableFields;
import io.pqax.measure.CollectionMeasureFields;
import io.pqax.measure.ColumnMeasureFields;
import io.pqax.measure.JsonObject;
import io.pqax.measure.TableMeasureFields;
import io.pqax.measure.internal.AnswerFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value that a comparison shows, under its name: a field, or one member of an object field. */
record Compared(String name, Field<?> field, @Nullable String member) {
    static final List<Compared> TABLE_TOTALS = Stream.of(
                    named("", between(TableFields.SCHEMA, TableFields.FILE_COUNT, TableFields.STALE_COLUMN_SIZE)),
                    members(TableFields.FILE_SIZES),
                    members(TableFields.ROW_GROUP_ROW_COUNTS),
                    members(TableFields.PARTITION_SIZES))
            .flatMap(List::stream)
            .toList();

    static final List<Compared> TABLE_MEASURES = Stream.of(
                    named(
                            "stack.",
                            TableMeasureFields.STACK.stream()
                                    .filter(field -> field.type() != FieldType.TEXT)
                                    .toList()),
                    renamed(
                            TableMeasureFields.LIVE_DATA_SHARE,
                            "stack.shares.",
                            "live",
                            "nonLive",
                            "unreferenced",
                            "deleted",
                            "stale",
                            "metadata",
                            "footers"),
                    renamed(TableMeasureFields.SMALL_FILE_COUNT, "smallFiles.", "count", "shareAtLeast"),
                    renamed(TableMeasureFields.TINY_FILE_COUNT, "tinyFiles.", "count", "shareAtLeast"),
                    renamed(
                            TableMeasureFields.FILE_SIZES_COUNT,
                            "files.",
                            "count",
                            "sum",
                            "minimum",
                            "firstQuartile",
                            "median",
                            "thirdQuartile",
                            "maximum"),
                    renamed(TableMeasureFields.V_ORDER_SHARE, "files.vOrder.", "share", "bytesShare"),
                    named("measures.", TableMeasureFields.RATIOS),
                    named(
                            "maintenance.",
                            between(
                                    TableMeasureFields.SCHEMA,
                                    TableMeasureFields.LAST_COMMIT_AT,
                                    TableMeasureFields.LAST_OPTIMIZE_AT)),
                    renamed(
                            TableMeasureFields.PARTITIONS,
                            "partitions.",
                            "count",
                            "kept",
                            "oldestModifiedAt",
                            "newestModifiedAt"))
            .flatMap(List::stream)
            .toList();

    static final List<Compared> COLUMN_TOTALS =
            named("", between(ColumnFields.SCHEMA, ColumnFields.COMPRESSED_SIZE, ColumnFields.DISTINCT_COUNT));

    static final List<Compared> COLUMN_MEASURES = named(
            "",
            between(
                    ColumnMeasureFields.SCHEMA,
                    ColumnMeasureFields.NULL_SHARE,
                    ColumnMeasureFields.FILES_WITHOUT_COLUMN_SHARE));

    static final List<Compared> COLLECTION = named(
            "",
            between(CollectionMeasureFields.SCHEMA, CollectionMeasureFields.SOURCES, CollectionMeasureFields.OVERHEAD));

    static boolean anyDiffers(List<Compared> values, Row older, Row newer) {
        for (Compared value : values) {
            if (!Objects.equals(value.read(older), value.read(newer))) {
                return true;
            }
        }
        return false;
    }

    static JsonObject json(List<Compared> values, Row older, Row newer) {
        JsonObject json = new JsonObject();
        for (Compared value : values) {
            json.put(value.name, value.json(value.read(older), value.read(newer)));
        }
        return json;
    }

    AnswerFormat.ValueChange json(@Nullable Object older, @Nullable Object newer) {
        return new AnswerFormat.ValueChange(
                JsonObject.shown(field, older), JsonObject.shown(field, newer), delta(older, newer));
    }

    /** Null unless both are numbers. */
    static @Nullable Number delta(@Nullable Object older, @Nullable Object newer) {
        if (older instanceof Long before && newer instanceof Long after) {
            return after - before;
        }
        return older instanceof Double before && newer instanceof Double after ? after - before : null;
    }

    private @Nullable Object read(Row row) {
        Object value = row.get(field);
        return value instanceof Map<?, ?> object ? object.get(member) : value;
    }

    private static List<Field<?>> between(TableSchema schema, Field<?> first, Field<?> last) {
        return schema.fields().subList(first.index(), last.index() + 1);
    }

    private static List<Compared> named(String prefix, List<Field<?>> fields) {
        return fields.stream()
                .map(field -> new Compared(prefix + field.name(), field, null))
                .toList();
    }

    /** Consecutive table measures, from {@code first} on. */
    private static List<Compared> renamed(Field<?> first, String prefix, String... names) {
        List<Field<?>> fields = TableMeasureFields.SCHEMA.fields();
        return IntStream.range(0, names.length)
                .mapToObj(index -> new Compared(prefix + names[index], fields.get(first.index() + index), null))
                .toList();
    }

    private static List<Compared> members(Field<?> object) {
        return object.members().stream()
                .map(member -> new Compared(object.name() + "." + member.name(), object, member.name()))
                .toList();
    }
}
