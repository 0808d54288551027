package io.pqax.collect.internal.work;

import io.pqax.format.Field;
import io.pqax.format.PqaxTables;
import io.pqax.format.RowSet;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows in work files. Fields go by name, so that a run survives a deployment that adds one. */
public final class RowsCodec {
    private static final int NULL = 0;
    private static final int TEXT = 1;
    private static final int INTEGER = 2;
    private static final int FLAG = 3;
    private static final int LIST = 4;
    private static final int MAP = 5;

    /** In place of a back reference: a value follows. */
    private static final int NEW_VALUE = -1;

    private static final int FEW_VALUES = 500;

    private static final int BYTES_A_ROW = 32;

    private RowsCodec() {}

    public static byte[] encode(RowSet set) {
        List<Rows> tables = set.tables();
        BinaryWriter out = new BinaryWriter(
                        BYTES_A_ROW * tables.stream().mapToInt(Rows::size).sum())
                .writeLong(tables.size());
        for (Rows rows : tables) {
            out.writeText(rows.schema().name());
            write(out, rows);
        }
        return out.toBytes();
    }

    public static RowSet decode(byte[] bytes) {
        BinaryReader in = new BinaryReader(bytes);
        RowSet set = new RowSet();
        for (int left = in.readInt(); left > 0; left--) {
            set.put(read(in, Objects.requireNonNull(PqaxTables.findTable(in.readText()))));
        }
        return set;
    }

    static void write(BinaryWriter out, Rows rows) {
        out.writeLong(rows.size());
        for (Field<?> field : rows.schema().fields()) {
            if (!rows.mayHave(field)) {
                continue;
            }
            out.writeText(field.name());
            if (field.type().isLong()) {
                out.writeLongs(rows.longColumn(field), rows.size());
            } else {
                writeObjects(out, rows.objectColumn(field), rows.size());
            }
        }
        out.writeText(null);
    }

    static Rows read(BinaryReader in, TableSchema schema) {
        Rows rows = new Rows(schema);
        rows.grow(in.readInt());
        for (String name; (name = in.readNullableText()) != null; ) {
            Field<?> field = Objects.requireNonNull(schema.find(name), name);
            if (field.type().isLong()) {
                readLongs(in, rows.longColumn(field), rows.size());
            } else {
                readObjects(in, rows.objectColumn(field), rows.size());
            }
        }
        return rows;
    }

    /** Codecs and encodings repeat by the million, so an object that was seen before is written as its number. */
    private static void writeObjects(BinaryWriter out, @Nullable Object[] cells, int count) {
        IdentityHashMap<@Nullable Object, Integer> seen = new IdentityHashMap<>();
        int written = 0;
        int number = 0;
        for (int row = 0; row < count; row++) {
            if (row == 0 || cells[row] != cells[row - 1]) {
                // Paths never repeat, and looking for them would cost more than writing them.
                boolean mayRepeat = written < FEW_VALUES || written < row / 2;
                Integer earlier = mayRepeat ? seen.putIfAbsent(cells[row], written) : null;
                if (earlier == null) {
                    number = written++;
                    writeValue(out.writeLong(NEW_VALUE), cells[row]);
                    continue;
                }
                number = earlier;
            }
            out.writeLong(number);
        }
    }

    private static void readLongs(BinaryReader in, long[] cells, int count) {
        for (int row = 0; row < count; row++) {
            cells[row] = in.readLong();
        }
    }

    private static void readObjects(BinaryReader in, @Nullable Object[] cells, int count) {
        List<@Nullable Object> seen = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            int number = in.readInt();
            if (number == NEW_VALUE) {
                number = seen.size();
                seen.add(readValue(in));
            }
            cells[row] = seen.get(number);
        }
    }

    private static void writeValue(BinaryWriter out, @Nullable Object value) {
        if (value == null) {
            out.writeLong(NULL);
        } else if (value instanceof String text) {
            out.writeLong(TEXT).writeText(text);
        } else if (value instanceof Boolean flag) {
            out.writeLong(FLAG).writeFlag(flag);
        } else if (value instanceof List<?> list) {
            out.writeLong(LIST).writeLong(list.size());
            list.forEach(element -> writeValue(out, element));
        } else if (value instanceof Map<?, ?> map) {
            out.writeLong(MAP).writeLong(map.size());
            map.forEach((key, member) -> writeValue(out.writeText((String) key), member));
        } else {
            out.writeLong(INTEGER).writeLong(((Number) value).longValue());
        }
    }

    private static @Nullable Object readValue(BinaryReader in) {
        return switch (in.readInt()) {
            case TEXT -> in.readText();
            case INTEGER -> in.readLong();
            case FLAG -> in.readFlag();
            case LIST -> {
                List<@Nullable Object> list = new ArrayList<>();
                for (int left = in.readInt(); left > 0; left--) {
                    list.add(readValue(in));
                }
                yield list;
            }
            case MAP -> {
                Map<String, @Nullable Object> map = new LinkedHashMap<>();
                for (int left = in.readInt(); left > 0; left--) {
                    map.put(in.readText(), readValue(in));
                }
                yield map;
            }
            default -> null;
        };
    }
}
