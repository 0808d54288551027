package io.pqax.export.internal;

import io.pqax.format.Field;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.Unknown;
import io.pqax.format.internal.json.JsonValues;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table as it is exported: the footprint's key first, no producer's field, and lists and objects as JSON text. */
public final class ExportTable {
    public static final String FOOTPRINT_ID = "footprintId";

    private final TableSchema schema;
    private final Field<String> footprintId;
    private final Field<Long> collectedAt;
    private final List<Column> columns = new ArrayList<>();

    private interface Column {
        /** Fills the column of {@code batch} from the rows of {@code part} that start at {@code first}. */
        void copy(Rows part, int first, Rows batch);
    }

    public ExportTable(TableSchema source) {
        schema = new TableSchema(source.name());
        footprintId = schema.text(FOOTPRINT_ID);
        collectedAt = schema.timestamp("collectedAt");
        for (Field<?> field : source.fields()) {
            if (!field.isExtension()) {
                columns.add(declare(field));
            }
        }
    }

    /** Its fields are integers, timestamps, dates, numbers, booleans and texts. */
    public TableSchema schema() {
        return schema;
    }

    void flatten(FootprintKey key, Rows part, Consumer<Rows> batches) {
        long time = Unknown.unbox(key.collectedAt());
        for (int first = 0; first < part.size(); first += TableWriter.BATCH_SIZE) {
            Rows batch = new Rows(schema);
            batch.grow(Math.min(TableWriter.BATCH_SIZE, part.size() - first));
            for (int row = 0; row < batch.size(); row++) {
                batch.set(row, footprintId, key.id());
                batch.set(row, collectedAt, time);
            }
            for (Column column : columns) {
                column.copy(part, first, batch);
            }
            batches.accept(batch);
        }
    }

    /**
     * Whether a table that has the columns {@code existing} lacks some of {@code schema}, and may be given them in
     * place. Only tables of our own may, so that the reference can still append to the others.
     */
    public static boolean canGainColumns(TableSchema schema, List<String> existing) {
        List<String> wanted = schema.fieldNames();
        return schema.isExtension()
                && existing.contains(FOOTPRINT_ID)
                && wanted.containsAll(existing)
                && !existing.containsAll(wanted);
    }

    /** For a field whose {@link Field#type()} the caller has checked. */
    @SuppressWarnings("unchecked")
    public static <T> Field<T> typed(Field<?> field) {
        return (Field<T>) field;
    }

    private Column declare(Field<?> field) {
        String name = field.name();
        Field.Trait[] traits = field.traits().toArray(new Field.Trait[0]);
        return switch (field.type()) {
            case ID, REFERENCE, INTEGER -> longs(typed(field), schema.integer(name));
            case TIMESTAMP -> longs(typed(field), schema.timestamp(name));
            case DATE -> longs(typed(field), schema.date(name));
            // Direct Lake cannot load NaN, and a measure that is not a number is unknown.
            case NUMBER ->
                objects(field, schema.number(name), value -> Double.isFinite((Double) value) ? (Double) value : null);
            case BOOLEAN -> objects(field, schema.flag(name), value -> (Boolean) value);
            case TEXT -> objects(field, schema.text(name, traits), value -> (String) value);
            case TEXT_LIST, REFERENCE_LIST, TEXT_MAP, OBJECT -> json(field, schema.text(name));
        };
    }

    private static Column longs(Field<Long> from, Field<Long> to) {
        return (part, first, batch) -> {
            int count = part.mayHave(from) ? batch.size() : 0;
            for (int row = 0; row < count; row++) {
                batch.set(row, to, part.getLong(first + row, from));
            }
        };
    }

    /** A million chunks share a few lists of encodings, so each value is spelt once a batch. */
    private static Column json(Field<?> from, Field<String> to) {
        return (part, first, batch) -> {
            IdentityHashMap<Object, String> spelt = new IdentityHashMap<>();
            objects(from, to, value -> spelt.computeIfAbsent(value, JsonValues::toJson))
                    .copy(part, first, batch);
        };
    }

    private static <T> Column objects(Field<?> from, Field<T> to, Function<Object, @Nullable T> convert) {
        return (part, first, batch) -> {
            int count = part.mayHave(from) ? batch.size() : 0;
            for (int row = 0; row < count; row++) {
                Object value = part.get(first + row, from);
                if (value != null) {
                    batch.set(row, to, convert.apply(value));
                }
            }
        };
    }
}
