package io.pqax.export.internal.parquet;

import io.pqax.format.Field;
import io.pqax.format.Rows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Holds one column's compressed pages until their row group ends. */
final class ParquetColumnWriter {
    private final Field<?> field;
    private final BytesInputCompressor compressor;
    private final int maxTextLength;
    private final List<byte[]> pages = new ArrayList<>();
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE, Encoding.PLAIN);
    private ParquetValues values;
    private long compressedSize;
    private long uncompressedSize;

    ParquetColumnWriter(Field<?> field, BytesInputCompressor compressor, int maxTextLength) {
        this.field = field;
        this.compressor = compressor;
        this.maxTextLength = maxTextLength;
        this.values = new ParquetValues(field, maxTextLength);
    }

    SchemaElement element() {
        SchemaElement element = new SchemaElement(field.name()).setRepetition_type(FieldRepetitionType.OPTIONAL);
        return switch (field.type()) {
            case INTEGER -> element.setType(Type.INT64);
            case NUMBER -> element.setType(Type.DOUBLE);
            case BOOLEAN -> element.setType(Type.BOOLEAN);
            case TIMESTAMP ->
                element.setType(Type.INT64)
                        .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                        .setLogicalType(
                                LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.MICROS(new MicroSeconds()))));
            case DATE ->
                element.setType(Type.INT32)
                        .setConverted_type(ConvertedType.DATE)
                        .setLogicalType(LogicalType.DATE(new DateType()));
            default ->
                element.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalType.STRING(new StringType()));
        };
    }

    void addPage(Rows batch) throws IOException {
        ParquetValues.Page page = values.encode(batch);
        Encoding encoding = page.usesDictionary() ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
        encodings.add(encoding);
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(batch.size(), encoding, Encoding.RLE, Encoding.RLE));
        pages.add(compress(header, page.bytes()));
    }

    long pendingBytes() {
        return compressedSize + values.dictionarySize();
    }

    /** Writes the pages so far as a column chunk that starts at {@code position} of the file. */
    ColumnMetaData endChunk(OutputStream out, long position, long rowCount) throws IOException {
        ColumnMetaData chunk = new ColumnMetaData().setData_page_offset(position);
        if (encodings.contains(Encoding.RLE_DICTIONARY)) {
            PageHeader header = new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(new DictionaryPageHeader(values.dictionaryEntries(), Encoding.PLAIN));
            byte[] dictionary = compress(header, values.dictionary());
            out.write(dictionary);
            chunk.setDictionary_page_offset(position).setData_page_offset(position + dictionary.length);
        }
        for (byte[] page : pages) {
            out.write(page);
        }
        chunk.setType(element().getType())
                .setPath_in_schema(List.of(field.name()))
                .setEncodings(List.copyOf(encodings))
                .setCodec(CompressionCodec.SNAPPY)
                .setNum_values(rowCount)
                .setTotal_compressed_size(compressedSize)
                .setTotal_uncompressed_size(uncompressedSize)
                .setStatistics(values.statistics());
        pages.clear();
        encodings.remove(Encoding.RLE_DICTIONARY);
        values = new ParquetValues(field, maxTextLength);
        compressedSize = 0;
        uncompressedSize = 0;
        return chunk;
    }

    private byte[] compress(PageHeader header, BytesInput content) throws IOException {
        int size = Math.toIntExact(content.size());
        BytesInput compressed = compressor.compress(content);
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        Util.writePageHeader(
                header.setUncompressed_page_size(size).setCompressed_page_size((int) compressed.size()), page);
        uncompressedSize += page.size() + size;
        compressed.writeAllTo(page);
        compressedSize += page.size();
        return page.toByteArray();
    }
}
