package io.pqax.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one part as compact, column-major JSON. A value that the format cannot hold is written as null. */
final class PartEncoder {
    private static final int LONGEST_INTEGER = 20;
    private static final int MAX_REMEMBERED = 256;
    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final OutputStream out;
    private final byte[] buffer = new byte[1 << 16];
    private int size;
    private boolean isFirstMember = true;

    PartEncoder(OutputStream out) throws IOException {
        this.out = out;
        put('{');
    }

    /** Writes a table, and after its own fields those of {@code foreign}. */
    void table(Rows rows, Map<String, @Nullable Object> foreign) throws IOException {
        name(rows.schema().name());
        put('{');
        isFirstMember = true;
        for (Field<?> field : rows.schema().fields()) {
            if (hasValue(rows, field)) {
                name(field.name());
                column(rows, field);
            }
        }
        members(foreign);
        put('}');
        isFirstMember = false;
    }

    void members(Map<String, @Nullable Object> members) throws IOException {
        for (Map.Entry<String, @Nullable Object> member : members.entrySet()) {
            name(member.getKey());
            put(encode(member.getValue()));
        }
    }

    void finish() throws IOException {
        put('}');
        flush();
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
        if (!isFirstMember) {
            put(',');
        }
        isFirstMember = false;
        put(encode(name));
        put(':');
    }

    @SuppressWarnings("unchecked") // The type says that the field holds longs.
    private void column(Rows rows, Field<?> field) throws IOException {
        if (field.type() == FieldType.TIMESTAMP) {
            timestamps(rows, (Field<Long>) field);
        } else if (field.type().isLong()) {
            integers(rows, (Field<Long>) field);
        } else {
            objects(rows, field);
        }
        put(']');
    }

    private void timestamps(Rows rows, Field<Long> field) throws IOException {
        for (int row = 0; row < rows.size(); row++) {
            put(row == 0 ? '[' : ',');
            long millis = rows.getLong(row, field);
            put(Timestamps.fits(millis) ? encode(Timestamps.format(millis)) : NULL);
        }
    }

    private void integers(Rows rows, Field<Long> field) throws IOException {
        for (int row = 0; row < rows.size(); row++) {
            if (buffer.length - size < LONGEST_INTEGER) {
                flush();
            }
            buffer[size++] = (byte) (row == 0 ? '[' : ',');
            long value = rows.getLong(row, field);
            if (value >= 0 && value <= Integer.MAX_VALUE) {
                putDigits((int) value);
            } else {
                put(JsonNumber.fits(value) ? Long.toString(value).getBytes(UTF_8) : NULL);
            }
        }
    }

    private void putDigits(int value) {
        int end = size + 1;
        for (long bound = 10; bound <= value; bound *= 10) {
            end++;
        }
        size = end;
        long rest = value;
        do {
            // Divides by ten, which the C1 compiler would do with a slow instruction. Exact below 2^31.
            long quotient = (rest * 0xCCCCCCCDL) >>> 35;
            buffer[--end] = (byte) ('0' + rest - quotient * 10);
            rest = quotient;
        } while (rest != 0);
    }

    private void objects(Rows rows, Field<?> field) throws IOException {
        IdentityHashMap<Object, byte[]> texts = new IdentityHashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            put(row == 0 ? '[' : ',');
            Object value = rows.get(row, field);
            byte[] text = value == null ? NULL : texts.get(value);
            if (text == null) {
                text = encode(value != null && field.type() == FieldType.OBJECT ? withinRange(value) : value);
                if (texts.size() == MAX_REMEMBERED) {
                    texts.clear();
                }
                texts.put(value, text);
            }
            put(text);
        }
    }

    private static Map<String, @Nullable Object> withinRange(Object object) {
        Map<String, @Nullable Object> members = Values.members(object);
        members.values().removeIf(value -> value instanceof Long number && !JsonNumber.fits(number));
        return members;
    }

    private static byte[] encode(@Nullable Object value) {
        return JsonValues.toJson(value).getBytes(UTF_8);
    }

    private void put(char token) throws IOException {
        if (size == buffer.length) {
            flush();
        }
        buffer[size++] = (byte) token;
    }

    private void put(byte[] bytes) throws IOException {
        if (bytes.length > buffer.length - size) {
            flush();
            out.write(bytes);
        } else {
            System.arraycopy(bytes, 0, buffer, size, bytes.length);
            size += bytes.length;
        }
    }

    private void flush() throws IOException {
        out.write(buffer, 0, size);
        size = 0;
    }
}
