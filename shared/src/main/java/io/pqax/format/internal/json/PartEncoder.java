package io.pqax.format.internal.json;

import io.pqax.format.Field;
import io.pqax.format.FieldType;
import io.pqax.format.Rows;
import io.pqax.format.internal.Timestamps;
import java.io.IOException;
import java.io.OutputStream;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one part as compact, column-major JSON. A value that the format cannot hold is written as null. */
public final class PartEncoder {
    private static final int MAX_REMEMBERED = 256;
    private static final byte[] NULL = JsonValues.toBytes(null);

    private final CellWriter out;

    public PartEncoder(OutputStream out) throws IOException {
        this.out = new CellWriter(out);
        this.out.open('{');
    }

    /** Writes a table, and after its own fields those of {@code foreign}. */
    public void table(Rows rows, Map<String, @Nullable Object> foreign) throws IOException {
        out.name(rows.schema().name());
        out.open('{');
        for (Field<?> field : rows.schema().fields()) {
            if (hasValue(rows, field)) {
                out.name(field.name());
                column(rows, field);
            }
        }
        members(foreign);
        out.close('}');
    }

    public void members(Map<String, @Nullable Object> members) throws IOException {
        for (Map.Entry<String, @Nullable Object> member : members.entrySet()) {
            out.name(member.getKey());
            out.value(JsonValues.toBytes(member.getValue()));
        }
    }

    public void finish() throws IOException {
        out.close('}');
        out.flush();
    }

    private static boolean hasValue(Rows rows, Field<?> field) {
        for (int row = 0; rows.mayHave(field) && row < rows.size(); row++) {
            if (rows.get(row, field) != null) {
                return true;
            }
        }
        return false;
    }

    private void column(Rows rows, Field<?> field) throws IOException {
        out.open('[');
        if (field.type() == FieldType.TIMESTAMP) {
            timestamps(rows.longColumn(field), rows.size());
        } else if (field.type().isLong()) {
            integers(rows.longColumn(field), rows.size());
        } else {
            objects(rows.objectColumn(field), rows.size(), field.type());
        }
        out.close(']');
    }

    private void timestamps(long[] cells, int count) throws IOException {
        for (int row = 0; row < count; row++) {
            out.value(Timestamps.fits(cells[row]) ? JsonValues.toBytes(Timestamps.format(cells[row])) : NULL);
        }
    }

    private void integers(long[] cells, int count) throws IOException {
        for (int row = 0; row < count; row++) {
            if (JsonNumber.fits(cells[row])) {
                out.value(cells[row]);
            } else {
                out.value(NULL);
            }
        }
    }

    /** Most columns repeat a few objects, whose text is made once. */
    private void objects(@Nullable Object[] cells, int count, FieldType type) throws IOException {
        IdentityHashMap<@Nullable Object, byte[]> texts = new IdentityHashMap<>();
        byte[] text = null;
        for (int row = 0; row < count; row++) {
            Object value = cells[row];
            text = row > 0 && value == cells[row - 1] ? text : texts.get(value);
            if (text == null) {
                text = JsonValues.toBytes(value != null && type == FieldType.OBJECT ? withinRange(value) : value);
                if (texts.size() < MAX_REMEMBERED) {
                    texts.put(value, text);
                } else {
                    texts.clear();
                }
            }
            out.value(text);
        }
    }

    private static Map<String, @Nullable Object> withinRange(Object object) {
        Map<String, @Nullable Object> members = FieldValues.members(object);
        members.values().removeIf(value -> value instanceof Long number && !JsonNumber.fits(number));
        return members;
    }
}
