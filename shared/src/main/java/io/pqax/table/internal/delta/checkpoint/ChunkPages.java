package io.pqax.table.internal.delta.checkpoint;

import io.pqax.table.internal.parquet.ParquetCodecs;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputDecompressor;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/** The pages of one column chunk, one in memory at a time. parquet-java's own file reader holds a whole row group. */
final class ChunkPages implements PageReader {
    private final InputStream in;
    private final long valueCount;
    private final BytesInputDecompressor codec;
    private @Nullable PageHeader peeked;

    ChunkPages(ColumnMetaData chunk, InputStream in) {
        this.in = in;
        this.valueCount = chunk.num_values;
        this.codec = new ParquetCodecs().getDecompressor(CompressionCodecName.fromParquet(chunk.codec));
    }

    @Override
    public long getTotalValueCount() {
        return valueCount;
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = Util.readPageHeader(in);
            if (!header.isSetDictionary_page_header()) {
                peeked = header;
                return null;
            }
            int entries = header.dictionary_page_header.num_values;
            if (entries > header.uncompressed_page_size) {
                throw new IOException("A dictionary claims more entries than bytes.");
            }
            return new DictionaryPage(expand(header, 0), entries, Encoding.PLAIN);
        } catch (IOException damaged) {
            throw new UncheckedIOException(damaged);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            PageHeader header = peeked == null ? Util.readPageHeader(in) : peeked;
            peeked = null;
            return header.isSetData_page_header_v2() ? readV2(header) : readV1(header);
        } catch (IOException damaged) {
            throw new UncheckedIOException(damaged);
        }
    }

    private DataPage readV1(PageHeader header) throws IOException {
        DataPageHeader page = header.data_page_header;
        return new DataPageV1(
                expand(header, 0),
                page.num_values,
                header.uncompressed_page_size,
                null,
                Encoding.valueOf(page.repetition_level_encoding.name()),
                Encoding.valueOf(page.definition_level_encoding.name()),
                Encoding.valueOf(page.encoding.name()));
    }

    private DataPage readV2(PageHeader header) throws IOException {
        DataPageHeaderV2 page = header.data_page_header_v2;
        int levelBytes = page.repetition_levels_byte_length + page.definition_levels_byte_length;
        return DataPageV2.uncompressed(
                page.num_rows,
                page.num_nulls,
                page.num_values,
                take(page.repetition_levels_byte_length),
                take(page.definition_levels_byte_length),
                Encoding.valueOf(page.encoding.name()),
                page.is_compressed ? expand(header, levelBytes) : take(header.compressed_page_size - levelBytes),
                null);
    }

    private BytesInput expand(PageHeader header, int bytesTaken) throws IOException {
        return codec.decompress(
                take(header.compressed_page_size - bytesTaken), header.uncompressed_page_size - bytesTaken);
    }

    private BytesInput take(int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return BytesInput.from(bytes);
    }
}
