package io.pqax.export.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.pqax.export.LayoutException;
import io.pqax.export.internal.ExportTable;
import io.pqax.export.internal.StagedTable;
import io.pqax.format.TableSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** A table's CSV file, through a channel that the caller closes. */
record CsvFile(FileChannel channel) {
    private static final String LINE_END = "\r\n";

    static String nameOf(String table) {
        return table + ".csv";
    }

    long length() throws IOException {
        return channel.size();
    }

    /** The first cell of each row from a position on. */
    Set<String> footprintIdsFrom(long position) throws IOException {
        Set<String> ids = new HashSet<>();
        for (CsvRecord row : rowsFrom(position)) {
            ids.add(row.getField(0));
        }
        ids.remove(ExportTable.FOOTPRINT_ID);
        return ids;
    }

    /** Empty for an empty file. */
    List<String> header() throws IOException {
        Iterator<CsvRecord> rows = rowsFrom(0).iterator();
        return rows.hasNext() ? rows.next().getFields() : List.of();
    }

    void checkHeader(TableSchema schema) throws IOException {
        List<String> header = header();
        if (header.isEmpty()) {
            return;
        }
        if (header.get(0).startsWith("\uFEFF")) {
            throw new LayoutException(
                    nameOf(schema.name()),
                    "starts with a byte order mark, so another program has saved it and may have changed its values."
                            + " Export into another folder.");
        }
        if (!header.equals(schema.fieldNames())) {
            throw new LayoutException(
                    nameOf(schema.name()),
                    "has other columns than the " + schema.name() + " table of this version of pqax, so the rows cannot"
                            + " be appended to it. Export into another folder.");
        }
    }

    /** Returns once the rows are on the disk. */
    void append(StagedTable table) throws IOException {
        channel.position(length());
        OutputStream out = Channels.newOutputStream(channel);
        if (length() == 0) {
            out.write((String.join(",", table.schema().fieldNames()) + LINE_END).getBytes(UTF_8));
        } else if (!endsWithLineEnd()) {
            out.write(LINE_END.getBytes(UTF_8));
        }
        try (FileChannel rows = FileChannel.open(table.file())) {
            for (long copied = 0; copied < rows.size(); ) {
                copied += rows.transferTo(copied, rows.size() - copied, channel);
            }
        }
        channel.force(false);
    }

    boolean endsWithLineEnd() throws IOException {
        ByteBuffer last = ByteBuffer.allocate(1);
        return length() > 0 && channel.read(last, length() - 1) == 1 && last.get(0) == '\n';
    }

    /** Never closed, since that would close the channel. */
    private CsvReader<CsvRecord> rowsFrom(long position) throws IOException {
        return CsvReader.builder()
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(Channels.newInputStream(channel.position(position)));
    }
}
