package io.pqax.table.internal.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.pqax.format.RowSet;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.ParseCache;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Any footer is read, with its bounds and dictionary headers, or is a {@link FooterException}. */
public final class ParquetFuzz {
    private ParquetFuzz() {}

    public static void fuzzerTestOneInput(byte[] footer) {
        MemoryFile file = new MemoryFile(fileWith(footer));
        byte[] encoded;
        try {
            encoded = new FooterReader(file, new ReadOptions(3, 0, 0, true), ParseCache.OFF).read(file.entry());
        } catch (FooterException refused) {
            return;
        }
        SchemaMerge.addColumns(
                new RowSet(), List.of(new FooterDecoder().decode(encoded).schema()), issue -> {});
    }

    /** Frames the footer, so that mutations which change its length still reach the parser. */
    public static byte[] fileWith(byte[] footer) {
        byte[] magic = "PAR1".getBytes(US_ASCII);
        return ByteBuffer.allocate(footer.length + 12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(magic)
                .put(footer)
                .putInt(footer.length)
                .put(magic)
                .array();
    }
}
