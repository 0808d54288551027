package io.pqax.format.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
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

    private final JsonGenerator json;

    public PartEncoder(OutputStream out) throws IOException {
        json = JsonValues.FACTORY.createGenerator(out);
        json.writeStartObject();
    }

    /** Writes a table, and after its own fields those of {@code foreign}. */
    public void table(Rows rows, Map<String, @Nullable Object> foreign) throws IOException {
        name(rows.schema().name());
        json.writeStartObject();
        for (Field<?> field : rows.schema().fields()) {
            if (hasValue(rows, field)) {
                name(field.name());
                column(rows, field);
            }
        }
        members(foreign);
        json.writeEndObject();
    }

    public void members(Map<String, @Nullable Object> members) throws IOException {
        for (Map.Entry<String, @Nullable Object> member : members.entrySet()) {
            name(member.getKey());
            json.writeRawValue(encode(member.getValue()));
        }
    }

    public void finish() throws IOException {
        json.writeEndObject();
        json.close();
    }

    private static boolean hasValue(Rows rows, Field<?> field) {
        for (int row = 0; rows.mayHave(field) && row < rows.size(); row++) {
            if (rows.get(row, field) != null) {
                return true;
            }
        }
        return false;
    }

    private void name(String name) throws IOException {
        json.writeFieldName(new SerializedString(JsonValues.wellFormed(name)));
    }

    @SuppressWarnings("unchecked") // The type says that the field holds longs.
    private void column(Rows rows, Field<?> field) throws IOException {
        json.writeStartArray();
        if (field.type() == FieldType.TIMESTAMP) {
            timestamps(rows, (Field<Long>) field);
        } else if (field.type().isLong()) {
            integers(rows, (Field<Long>) field);
        } else {
            objects(rows, field);
        }
        json.writeEndArray();
    }

    private void timestamps(Rows rows, Field<Long> field) throws IOException {
        for (int row = 0; row < rows.size(); row++) {
            long millis = rows.getLong(row, field);
            json.writeString(Timestamps.fits(millis) ? Timestamps.format(millis) : null);
        }
    }

    private void integers(Rows rows, Field<Long> field) throws IOException {
        for (int row = 0; row < rows.size(); row++) {
            long value = rows.getLong(row, field);
            if (JsonNumber.fits(value)) {
                json.writeNumber(value);
            } else {
                json.writeNull();
            }
        }
    }

    /** Most columns repeat a few objects, whose text is made once. */
    private void objects(Rows rows, Field<?> field) throws IOException {
        IdentityHashMap<@Nullable Object, SerializedString> texts = new IdentityHashMap<>();
        SerializedString text = null;
        Object previous = null;
        for (int row = 0; row < rows.size(); row++) {
            Object value = rows.get(row, field);
            text = value == previous ? text : texts.get(value);
            previous = value;
            if (text == null) {
                text = encode(value != null && field.type() == FieldType.OBJECT ? withinRange(value) : value);
                if (texts.size() == MAX_REMEMBERED) {
                    texts.clear();
                }
                texts.put(value, text);
            }
            json.writeRawValue(text);
        }
    }

    private static Map<String, @Nullable Object> withinRange(Object object) {
        Map<String, @Nullable Object> members = FieldValues.members(object);
        members.values().removeIf(value -> value instanceof Long number && !JsonNumber.fits(number));
        return members;
    }

    private static SerializedString encode(@Nullable Object value) {
        return new SerializedString(JsonValues.toJson(value));
    }
}
