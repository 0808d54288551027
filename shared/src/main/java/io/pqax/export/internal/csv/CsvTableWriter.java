package io.pqax.export.internal.csv;

import static io.pqax.format.Unknown.UNKNOWN;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.pqax.export.internal.ExportTable;
import io.pqax.export.internal.TableWriter;
import io.pqax.format.Field;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.format.internal.Timestamps;
import io.pqax.measure.internal.Figures;
import io.pqax.storage.internal.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV, without a header. */
final class CsvTableWriter implements TableWriter {
    private static final String FORMULA_STARTS = "=+-@\t\r";
    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?([eE][+-]?\\d+)?");

    private final List<Field<?>> fields;
    private final CsvWriter csv;
    private long rowCount;
    private long lastTime = UNKNOWN;
    private String lastTimeText = "";

    CsvTableWriter(TableSchema schema, Path file) {
        fields = List.copyOf(schema.fields());
        try {
            csv = open(file);
        } catch (IOException failure) {
            throw TemporaryFolder.failed(failure);
        }
    }

    /** An empty text is quoted and a null is not. Unlike a path's writer, a stream's replaces half a surrogate pair. */
    static CsvWriter open(Path file) throws IOException {
        return CsvWriter.builder().quoteStrategy(QuoteStrategies.EMPTY).build(Files.newOutputStream(file));
    }

    @Override
    public void write(Rows batch) {
        @Nullable String[] cells = new String[fields.size()];
        for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < cells.length; column++) {
                cells[column] = cell(batch, row, fields.get(column));
            }
            csv.writeRecord(cells);
        }
        rowCount += batch.size();
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public void close() {
        try {
            csv.close();
        } catch (IOException failure) {
            throw TemporaryFolder.failed(failure);
        }
    }

    private @Nullable String cell(Rows batch, int row, Field<?> field) {
        if (field.type().isLong()) {
            long value = batch.getLong(row, ExportTable.typed(field));
            if (value == UNKNOWN) {
                return null;
            }
            return switch (field.type()) {
                case TIMESTAMP -> time(value);
                case DATE -> LocalDate.ofEpochDay(value).toString();
                default -> Long.toString(value);
            };
        }
        Object value = batch.get(row, field);
        if (value instanceof String text) {
            return isFormula(text, field) ? "'" + text : text;
        }
        if (value instanceof Double number) {
            return Figures.exact(number);
        }
        return value == null ? null : value.toString();
    }

    /** Every row repeats the time of collection. */
    private String time(long millis) {
        if (millis != lastTime) {
            lastTime = millis;
            lastTimeText = Timestamps.format(millis);
        }
        return lastTimeText;
    }

    /** Snapshot ids and minimum values are numbers in text fields, and may be negative. */
    private static boolean isFormula(String text, Field<?> field) {
        if (text.isEmpty() || FORMULA_STARTS.indexOf(text.charAt(0)) < 0) {
            return false;
        }
        boolean holdsNumbers = field.is(Field.Trait.DATA_VALUE) || field.name().endsWith("Id");
        return !(holdsNumbers && NEGATIVE_NUMBER.matcher(text).matches());
    }
}
