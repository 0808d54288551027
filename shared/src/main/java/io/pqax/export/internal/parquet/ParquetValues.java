package io.pqax.export.internal.parquet;

import static io.pqax.format.Unknown.UNKNOWN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.export.internal.ExportTable;
import io.pqax.format.Field;
import io.pqax.format.FieldType;
import io.pqax.format.Rows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.format.Statistics;

/** Encodes the values of one column chunk: texts through a dictionary until that is full, all else plainly. */
final class ParquetValues {
    private static final int MAX_DICTIONARY_SIZE = 1 << 20;

    private final Field<?> field;
    private final int maxTextLength;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
    private long nullCount;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;

    /** The body of a data page: which rows have a value, then the values. */
    record Page(BytesInput bytes, boolean usesDictionary) {}

    ParquetValues(Field<?> field, int maxTextLength) {
        this.field = field;
        this.maxTextLength = maxTextLength;
    }

    Page encode(Rows batch) throws IOException {
        int[] rows = rowsWithValue(batch);
        nullCount += batch.size() - rows.length;
        boolean usesDictionary =
                field.type() == FieldType.TEXT && rows.length > 0 && dictionary.size() < MAX_DICTIONARY_SIZE;
        BytesInput values = switch (field.type()) {
            case TEXT -> usesDictionary ? indexedTexts(batch, rows) : plainTexts(batch, rows);
            case BOOLEAN -> booleans(batch, rows);
            case NUMBER -> doubles(batch, rows);
            default -> longs(batch, rows);
        };
        BytesInput levels = definitionLevels(batch.size(), rows);
        return new Page(BytesInput.concat(BytesInput.fromInt((int) levels.size()), levels, values), usesDictionary);
    }

    BytesInput dictionary() {
        return BytesInput.from(dictionary.toByteArray());
    }

    int dictionaryEntries() {
        return indexes.size();
    }

    int dictionarySize() {
        return dictionary.size();
    }

    /** With the range of integers and times, by which readers skip the nights that a query does not ask for. */
    Statistics statistics() {
        Statistics statistics = new Statistics().setNull_count(nullCount);
        if (least <= greatest) {
            statistics.setMin_value(BytesUtils.longToBytes(least)).setMax_value(BytesUtils.longToBytes(greatest));
        }
        return statistics;
    }

    private int[] rowsWithValue(Rows batch) {
        int[] rows = new int[batch.mayHave(field) ? batch.size() : 0];
        boolean isLong = field.type().isLong();
        Field<Long> numbers = ExportTable.typed(field);
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            if (isLong ? batch.getLong(row, numbers) != UNKNOWN : batch.get(row, field) != null) {
                rows[count++] = row;
            }
        }
        return count == rows.length ? rows : Arrays.copyOf(rows, count);
    }

    private static BytesInput definitionLevels(int rowCount, int[] rows) throws IOException {
        if (rows.length == 0 || rows.length == rowCount) {
            byte[] level = {(byte) (rows.length == 0 ? 0 : 1)};
            return BytesInput.concat(BytesInput.fromUnsignedVarInt(rowCount << 1), BytesInput.from(level));
        }
        int[] levels = new int[rowCount];
        for (int row : rows) {
            levels[row] = 1;
        }
        return runs(levels, 1);
    }

    private BytesInput longs(Rows batch, int[] rows) {
        Field<Long> numbers = ExportTable.typed(field);
        ByteBuffer bytes = buffer(rows.length);
        long scale = field.type() == FieldType.TIMESTAMP ? 1000 : 1;
        boolean isDate = field.type() == FieldType.DATE;
        for (int row : rows) {
            long value = batch.getLong(row, numbers) * scale;
            if (isDate) {
                bytes.putInt((int) value);
            } else {
                bytes.putLong(value);
                least = Math.min(least, value);
                greatest = Math.max(greatest, value);
            }
        }
        return BytesInput.from(bytes.flip());
    }

    private BytesInput doubles(Rows batch, int[] rows) {
        ByteBuffer bytes = buffer(rows.length);
        for (int row : rows) {
            bytes.putDouble((Double) valueAt(batch, row));
        }
        return BytesInput.from(bytes.flip());
    }

    private BytesInput booleans(Rows batch, int[] rows) {
        byte[] bits = new byte[(rows.length + 7) / 8];
        for (int index = 0; index < rows.length; index++) {
            if ((Boolean) valueAt(batch, rows[index])) {
                bits[index / 8] |= (byte) (1 << (index % 8));
            }
        }
        return BytesInput.from(bits);
    }

    private BytesInput indexedTexts(Rows batch, int[] rows) throws IOException {
        int[] entries = new int[rows.length];
        for (int index = 0; index < rows.length; index++) {
            String text = (String) valueAt(batch, rows[index]);
            Integer entry = indexes.get(text);
            if (entry == null) {
                entry = indexes.size();
                indexes.put(text, entry);
                writeText(text, dictionary);
            }
            entries[index] = entry;
        }
        int bitWidth = Math.max(1, BytesUtils.getWidthFromMaxInt(indexes.size() - 1));
        return BytesInput.concat(BytesInput.from(new byte[] {(byte) bitWidth}), runs(entries, bitWidth));
    }

    private BytesInput plainTexts(Rows batch, int[] rows) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int row : rows) {
            writeText((String) valueAt(batch, row), bytes);
        }
        return BytesInput.from(bytes.toByteArray());
    }

    private void writeText(String text, OutputStream out) throws IOException {
        int length = Math.min(text.length(), maxTextLength);
        boolean splitsPair = length < text.length() && Character.isLowSurrogate(text.charAt(length));
        byte[] bytes = text.substring(0, splitsPair ? length - 1 : length).getBytes(UTF_8);
        BytesUtils.writeIntLittleEndian(out, bytes.length);
        out.write(bytes);
    }

    private Object valueAt(Rows batch, int row) {
        return Objects.requireNonNull(batch.get(row, field));
    }

    private static BytesInput runs(int[] values, int bitWidth) throws IOException {
        RunLengthBitPackingHybridEncoder encoder =
                new RunLengthBitPackingHybridEncoder(bitWidth, 64, 1 << 20, HeapByteBufferAllocator.getInstance());
        for (int value : values) {
            encoder.writeInt(value);
        }
        return encoder.toBytes();
    }

    private static ByteBuffer buffer(int values) {
        return ByteBuffer.allocate(values * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }
}
