package io.pqax.format;

import static io.pqax.format.Unknown.UNKNOWN;

import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of one table, as one array a field. A field that was never set takes no memory. Not thread-safe. */
public final class Rows implements Iterable<Row> {
    private final TableSchema schema;
    private final long[] @Nullable [] longs;
    private final Object[] @Nullable [] objects;
    private int size;
    private int capacity;

    public Rows(TableSchema schema) {
        this(schema, 0);
    }

    /** With room for {@code capacity} rows before any array is copied. */
    public Rows(TableSchema schema, int capacity) {
        this.capacity = capacity;
        this.schema = schema;
        this.longs = new long[schema.fields().size()][];
        this.objects = new Object[schema.fields().size()][];
    }

    public TableSchema schema() {
        return schema;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /** Appends {@code count} rows of nulls and returns the index of the first. */
    public int grow(int count) {
        int first = size;
        size += count;
        if (size > capacity) {
            resize(Math.max(size, 2 * capacity));
        }
        return first;
    }

    /** Appends a row. If the table has ids, the row's is its position, from 1. */
    public Row add() {
        int row = grow(1);
        Field<Long> id = schema.idField();
        if (id != null) {
            set(row, id, size);
        }
        return new Row(this, row);
    }

    /** Appends {@code count} rows of {@code source}, from its row {@code from}, with their ids as they are. */
    public void append(Rows source, int from, int count) {
        int first = grow(count);
        for (int field = 0; field < longs.length; field++) {
            if (source.longs[field] != null) {
                System.arraycopy(source.longs[field], from, longColumn(field), first, count);
            } else if (source.objects[field] != null) {
                System.arraycopy(source.objects[field], from, objectColumn(field), first, count);
            }
        }
    }

    public Row row(int index) {
        return new Row(this, index);
    }

    /** False only if the field is null in every row; true does not promise a value. */
    public boolean mayHave(Field<?> field) {
        return longs[field.index()] != null || objects[field.index()] != null;
    }

    /** The value, or {@link Unknown#UNKNOWN}. */
    public long getLong(int row, Field<Long> field) {
        long[] column = longs[field.index()];
        return column == null ? UNKNOWN : column[row];
    }

    @SuppressWarnings("unchecked") // Only set() writes a column, and it takes a T.
    public <T> @Nullable T get(int row, Field<T> field) {
        long[] numbers = longs[field.index()];
        if (numbers != null) {
            return (T) Unknown.box(numbers[row]);
        }
        Object[] column = objects[field.index()];
        return column == null ? null : (T) column[row];
    }

    public void set(int row, Field<Long> field, long value) {
        long[] column = longs[field.index()];
        if (column != null) {
            column[row] = value;
        } else if (value != UNKNOWN) {
            longColumn(field.index())[row] = value;
        }
    }

    @SuppressWarnings("unchecked") // The type says that T is Long.
    public <T> void set(int row, Field<T> field, @Nullable T value) {
        if (field.type().isLong()) {
            set(row, (Field<Long>) field, Unknown.unbox((Long) value));
        } else if (value != null || objects[field.index()] != null) {
            objectColumn(field.index())[row] = value;
        }
    }

    /** The field's own array, for work on all rows. It may be longer than {@link #size}, and lasts until rows are added. */
    public long[] longColumn(Field<?> field) {
        return longColumn(field.index());
    }

    /** As {@link #longColumn}, for a field whose type is not held in a {@code long}. */
    public @Nullable Object[] objectColumn(Field<?> field) {
        return objectColumn(field.index());
    }

    /** Makes the field null in every row. */
    public void clear(Field<?> field) {
        longs[field.index()] = null;
        objects[field.index()] = null;
    }

    /** Removes all rows, and keeps the arrays for the next ones. */
    void reset() {
        for (int field = 0; field < longs.length; field++) {
            if (longs[field] != null) {
                Arrays.fill(longs[field], 0, size, UNKNOWN);
            } else if (objects[field] != null) {
                Arrays.fill(objects[field], 0, size, null);
            }
        }
        size = 0;
    }

    public Stream<Row> stream() {
        return IntStream.range(0, size).mapToObj(this::row);
    }

    @Override
    public Iterator<Row> iterator() {
        return stream().iterator();
    }

    private long[] longColumn(int field) {
        long[] column = longs[field];
        if (column == null) {
            column = new long[capacity];
            Arrays.fill(column, UNKNOWN);
            longs[field] = column;
        }
        return column;
    }

    private @Nullable Object[] objectColumn(int field) {
        Object[] column = objects[field];
        if (column == null) {
            column = new Object[capacity];
            objects[field] = column;
        }
        return column;
    }

    private void resize(int newCapacity) {
        for (int field = 0; field < longs.length; field++) {
            if (longs[field] != null) {
                longs[field] = Arrays.copyOf(longs[field], newCapacity);
                Arrays.fill(longs[field], capacity, newCapacity, UNKNOWN);
            } else if (objects[field] != null) {
                objects[field] = Arrays.copyOf(objects[field], newCapacity);
            }
        }
        capacity = newCapacity;
    }
}
