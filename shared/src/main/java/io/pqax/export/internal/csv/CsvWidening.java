package io.pqax.export.internal.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.pqax.format.TableSchema;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a CSV file the columns that its table has gained. They are null in the rows that it has. */
final class CsvWidening {
    /** Stands for a cell that is empty and not quoted. No text that was read as UTF-8 is half a surrogate pair. */
    private static final String NULL = "\uD800";

    private static final FieldModifier KEEP_NULLS = new FieldModifier() {
        @Override
        public String modify(long line, int column, boolean isQuoted, String cell) {
            return cell.isEmpty() && !isQuoted ? NULL : cell;
        }
    };

    private CsvWidening() {}

    /** Replaces the file in one step. The caller holds the export's lock, and a retry overwrites a stale draft. */
    static void rewrite(Path file, TableSchema schema) throws IOException {
        Path draft = file.resolveSibling("." + file.getFileName() + ".tmp");
        try (CsvReader<CsvRecord> in = CsvReader.builder()
                        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                        .build(CsvRecordHandler.of(handler -> handler.fieldModifier(KEEP_NULLS)), file);
                CsvWriter out = CsvTableWriter.open(draft)) {
            Iterator<CsvRecord> rows = in.iterator();
            List<String> header = rows.next().getFields();
            List<Integer> positions =
                    schema.fieldNames().stream().map(header::indexOf).toList();
            out.writeRecord(schema.fieldNames());
            rows.forEachRemaining(row -> out.writeRecord(
                    positions.stream().map(position -> cell(row, position)).toList()));
        }
        try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            written.force(false);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static @Nullable String cell(CsvRecord row, int position) {
        boolean hasValue = position >= 0
                && position < row.getFieldCount()
                && !row.getField(position).equals(NULL);
        return hasValue ? row.getField(position) : null;
    }
}
