package io.pqax.export.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pqax.export.internal.TableWriter;
import io.pqax.format.Field;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.storage.internal.TemporaryFolder;
import io.pqax.table.internal.parquet.ParquetCodecs;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Writes a Parquet file a column at a time, each batch as one page, with parquet-java's encoders and Thrift structures.
 * Its own writer goes row by row: an export of a million column chunks took 3.5 s of CPU with it, against 1.6 s.
 */
public final class ParquetTableWriter implements TableWriter {
    private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

    /** Direct Lake counts row groups, so they are as large as a small heap allows. */
    private static final int ROW_GROUP_BYTES = 32 << 20;

    private final List<ParquetColumnWriter> columns = new ArrayList<>();
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private final OutputStream out;
    private long position = MAGIC.length;
    private long rowCount;
    private long pendingRows;

    /** A text longer than {@code maxTextLength} characters is cut. */
    public ParquetTableWriter(TableSchema schema, Path file, int maxTextLength) {
        BytesInputCompressor snappy = new ParquetCodecs().getCompressor(CompressionCodecName.SNAPPY);
        for (Field<?> field : schema.fields()) {
            columns.add(new ParquetColumnWriter(field, snappy, maxTextLength));
        }
        try {
            out = new BufferedOutputStream(Files.newOutputStream(file));
            out.write(MAGIC);
        } catch (IOException failure) {
            throw TemporaryFolder.failed(failure);
        }
    }

    @Override
    public void write(Rows batch) {
        try {
            long pendingBytes = 0;
            for (ParquetColumnWriter column : columns) {
                column.addPage(batch);
                pendingBytes += column.pendingBytes();
            }
            rowCount += batch.size();
            pendingRows += batch.size();
            if (pendingBytes >= ROW_GROUP_BYTES) {
                endRowGroup();
            }
        } catch (IOException failure) {
            throw TemporaryFolder.failed(failure);
        }
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public void close() {
        try (out) {
            if (pendingRows > 0) {
                endRowGroup();
            }
            ByteArrayOutputStream footer = new ByteArrayOutputStream();
            Util.writeFileMetaData(metadata(), footer);
            footer.writeTo(out);
            out.write(ByteBuffer.allocate(Integer.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(footer.size())
                    .array());
            out.write(MAGIC);
        } catch (IOException failure) {
            throw TemporaryFolder.failed(failure);
        }
    }

    private void endRowGroup() throws IOException {
        List<ColumnChunk> chunks = new ArrayList<>();
        long start = position;
        long uncompressedSize = 0;
        for (ParquetColumnWriter column : columns) {
            ColumnChunk chunk = new ColumnChunk(0).setMeta_data(column.endChunk(out, position, pendingRows));
            chunks.add(chunk);
            position += chunk.meta_data.total_compressed_size;
            uncompressedSize += chunk.meta_data.total_uncompressed_size;
        }
        rowGroups.add(new RowGroup(chunks, uncompressedSize, pendingRows)
                .setFile_offset(start)
                .setTotal_compressed_size(position - start));
        pendingRows = 0;
    }

    private FileMetaData metadata() {
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement("schema").setNum_children(columns.size()));
        columns.forEach(column -> schema.add(column.element()));
        return new FileMetaData(1, schema, rowCount, rowGroups)
                .setCreated_by("pqax-azure version 1 (build export)")
                .setColumn_orders(Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    }
}
