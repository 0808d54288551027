package io.pqax.format.internal.json;

import io.pqax.format.Field;
import io.pqax.format.FieldType;
import io.pqax.format.FootprintException;
import io.pqax.format.Manifest;
import io.pqax.format.PqaxTables;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.Unknown;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses one part, column by column, for the reader, the validator and the rewriter alike. */
public final class PartParser {
    /** Four times what the format allows a detail part. */
    public static final int MAX_DETAIL_ROWS = 1_000_000;

    static final int MAX_SUMMARY_ROWS = 5_000_000;

    /** Tables and fields together. */
    public static final int MAX_MEMBERS = 10_000;

    /** What to hold on to. Everything else is still parsed and checked. */
    public interface Keep {
        Keep KNOWN = new Keep() {};

        default boolean field(TableSchema table, Field<?> field) {
            return true;
        }

        /** Tables and fields that we do not know. */
        default boolean foreign() {
            return false;
        }

        /** Numbers that the format forbids (see {@link JsonNumber#nearest}), and lists of references as they are. */
        default boolean faulty() {
            return false;
        }
    }

    /**
     * A parsed part.
     *
     * @param tables the members that are objects; one that we do not know has a schema without fields
     * @param others the members that are not, with their values if those are kept
     */
    public record Part(boolean isObject, Map<String, ParsedTable> tables, Map<String, @Nullable Object> others) {}

    private final JsonReader json;
    private final Keep keep;
    private final int maxRows;
    private int members;
    private long[] numbers = new long[1024];
    private final List<@Nullable Object> objects = new ArrayList<>();

    private PartParser(JsonReader json, Keep keep, int maxRows) {
        this.json = json;
        this.keep = keep;
        this.maxRows = maxRows;
    }

    public static Part parse(String name, JsonReader json, Keep keep) throws IOException {
        return new PartParser(json, keep, name.equals(Manifest.SUMMARY) ? MAX_SUMMARY_ROWS : MAX_DETAIL_ROWS).part();
    }

    private Part part() throws IOException {
        Part part = new Part(json.isObject(), new LinkedHashMap<>(), new LinkedHashMap<>());
        if (!part.isObject()) {
            json.value();
            return part;
        }
        Set<String> names = new HashSet<>();
        for (String name = nextMember(names); name != null; name = nextMember(names)) {
            part.tables().remove(name);
            part.others().remove(name);
            if (json.isObject()) {
                TableSchema known = PqaxTables.findTable(name);
                part.tables().put(name, table(known == null ? new TableSchema(name) : known));
            } else {
                Object value = json.value();
                part.others().put(name, keep.foreign() ? value : null);
            }
        }
        return part;
    }

    private ParsedTable table(TableSchema schema) throws IOException {
        ParsedTable table = new ParsedTable(schema);
        Set<String> names = new HashSet<>();
        for (String name = nextMember(names); name != null; name = nextMember(names)) {
            Field<?> field = schema.find(name);
            if (field != null) {
                table.rows().clear(field);
            }
            ParsedTable.Shape shape;
            if (json.isArray()) {
                shape = field == null ? foreignColumn(table, name) : column(table.rows(), field);
            } else {
                Object value = json.value();
                shape = new ParsedTable.Shape(ParsedTable.NO_ARRAY, value == null, Set.of());
                if (field == null && keep.foreign()) {
                    table.foreign().put(name, value);
                }
            }
            table.shapes().put(name, shape);
        }
        return table;
    }

    private ParsedTable.Shape foreignColumn(ParsedTable table, String name) throws IOException {
        List<@Nullable Object> values = new ArrayList<>();
        int count = 0;
        while (hasRow(count)) {
            Object value = json.cell();
            if (keep.foreign()) {
                values.add(value);
            }
            count++;
        }
        if (keep.foreign()) {
            table.foreign().put(name, values);
        }
        growTo(table.rows(), count);
        return new ParsedTable.Shape(count, false, Set.of());
    }

    @SuppressWarnings("unchecked") // FieldValues.read gives each field a value of its own type.
    private ParsedTable.Shape column(Rows rows, Field<?> field) throws IOException {
        return field.type().isLong()
                ? longColumn(rows, (Field<Long>) field)
                : objectColumn(rows, (Field<Object>) field);
    }

    private ParsedTable.Shape longColumn(Rows rows, Field<Long> field) throws IOException {
        Set<FieldValues.Fault> faults = EnumSet.noneOf(FieldValues.Fault.class);
        BitSet nonIntegers = new BitSet(0);
        boolean isInteger = field.type() != FieldType.TIMESTAMP;
        boolean hasNull = false;
        int count = 0;
        while (hasRow(count)) {
            if (count == numbers.length) {
                numbers = Arrays.copyOf(numbers, count + count / 2);
            }
            long plain = isInteger ? json.plainInteger() : Unknown.UNKNOWN;
            if (plain != Unknown.UNKNOWN) {
                numbers[count++] = plain;
                count = json.moreIntegers(numbers, count, Math.min(numbers.length, maxRows));
                continue;
            }
            Object value = json.cell();
            hasNull |= value == null;
            numbers[count] = Unknown.unbox((Long) FieldValues.read(field, value, faults));
            if (value != null && !(value instanceof Long) && isInteger && keep.faulty()) {
                Object meant = field.target() != null && value instanceof List<?> ids ? firstOf(ids) : value;
                numbers[count] = JsonNumber.nearest(meant);
                nonIntegers.set(count, meant != null && !JsonNumber.isInteger(meant));
            }
            count++;
        }
        growTo(rows, count);
        if (keep.field(rows.schema(), field) && hasKnownNumber(count)) {
            System.arraycopy(numbers, 0, rows.longColumn(field), 0, count);
        }
        return new ParsedTable.Shape(count, hasNull, faults, nonIntegers);
    }

    @SuppressWarnings("ReferenceEquality") // The reader returns one object for a value that repeats.
    private ParsedTable.Shape objectColumn(Rows rows, Field<Object> field) throws IOException {
        Set<FieldValues.Fault> faults = EnumSet.noneOf(FieldValues.Fault.class);
        boolean isKept = keep.field(rows.schema(), field);
        boolean keepsCells = keep.faulty() && field.type() == FieldType.REFERENCE_LIST;
        boolean hasNull = false;
        Object previous = null;
        Object value = null;
        int count = 0;
        objects.clear();
        while (hasRow(count)) {
            Object cell = json.cell();
            hasNull |= cell == null;
            if (cell != previous) {
                value = FieldValues.read(field, cell, faults);
                previous = cell;
            }
            int times = 1 + json.repeats(cell, maxRows - count);
            for (int left = isKept ? times : 0; left > 0; left--) {
                objects.add(keepsCells ? cell : value);
            }
            count += times;
        }
        growTo(rows, count);
        for (int row = 0; row < objects.size(); row++) {
            rows.set(row, field, objects.get(row));
        }
        return new ParsedTable.Shape(count, hasNull, faults);
    }

    private boolean hasKnownNumber(int count) {
        return Arrays.stream(numbers, 0, count).anyMatch(Unknown::isKnown);
    }

    private @Nullable String nextMember(Set<String> names) throws IOException {
        String name = json.nextMember(names);
        if (name != null && ++members > MAX_MEMBERS) {
            throw new FootprintException(
                    "json.invalid", "it is over the limit of " + MAX_MEMBERS + " tables and fields");
        }
        return name;
    }

    private boolean hasRow(int count) throws IOException {
        if (count > maxRows) {
            throw new FootprintException(
                    "json.invalid", "a table is over the limit of " + maxRows + " rows in one part");
        }
        return json.nextElement(count);
    }

    /** A list in the place of a reference is a fault of type, not also a reference that dangles. */
    private static @Nullable Object firstOf(List<?> ids) {
        return ids.isEmpty() ? null : ids.get(0);
    }

    private static void growTo(Rows rows, int count) {
        rows.grow(Math.max(0, count - rows.size()));
    }
}
