package io.pqax.table.internal.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.pqax.table.ReadOptions;
import io.pqax.table.internal.ParseCache;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Parquet files for tests: written by parquet-java, whole or only their footers. */
public final class TestFiles {
    static final ReadOptions LEVEL_3 = new ReadOptions(3, 0, 0, false);
    static final ReadOptions WITH_VALUES = new ReadOptions(2, 0, 0, true);

    private TestFiles() {}

    /** A file without rows. */
    public static byte[] withFields(String fields) {
        return write(fields, 0, (row, number) -> {}, writer -> writer);
    }

    static byte[] write(
            String fields, int rows, ObjIntConsumer<Group> fill, UnaryOperator<ExampleParquetWriter.Builder> options) {
        MessageType schema = MessageTypeParser.parseMessageType("message root { " + fields + " }");
        try {
            Path file = Files.createTempFile("pqax", ".parquet");
            Files.delete(file);
            try (ParquetWriter<Group> writer = options.apply(ExampleParquetWriter.builder(new LocalOutputFile(file))
                            .withConf(new PlainParquetConfiguration())
                            .withCodecFactory(new ParquetCodecs())
                            .withType(schema))
                    .build()) {
                for (int number = 0; number < rows; number++) {
                    Group row = new SimpleGroup(schema);
                    fill.accept(row, number);
                    writer.write(row);
                }
            }
            byte[] bytes = Files.readAllBytes(file);
            Files.delete(file);
            return bytes;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A file with the footer of one INT32 column {@code a} and one row group of 6 rows, after an edit. */
    static byte[] edited(Consumer<FileMetaData> edit) {
        ColumnMetaData column = new ColumnMetaData(
                Type.INT32, List.of(Encoding.PLAIN), List.of("a"), CompressionCodec.SNAPPY, 6, 100, 90, 4);
        RowGroup group = new RowGroup(new ArrayList<>(List.of(new ColumnChunk(0).setMeta_data(column))), 100, 6);
        List<SchemaElement> schema = List.of(
                new SchemaElement("root").setNum_children(1),
                new SchemaElement("a").setType(Type.INT32).setRepetition_type(FieldRepetitionType.OPTIONAL));
        FileMetaData footer = new FileMetaData(1, new ArrayList<>(schema), 6, new ArrayList<>(List.of(group)));
        edit.accept(footer);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            Util.writeFileMetaData(footer, out);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return framed(out.toByteArray());
    }

    static ColumnMetaData chunkOf(FileMetaData footer) {
        return footer.row_groups.get(0).columns.get(0).meta_data;
    }

    /** The plain file of {@link #edited}, with more fields at the end of its footer, in hexadecimal. */
    static byte[] extended(String fields) {
        byte[] footer = footerOf(edited(unchanged -> {}));
        return framed(HexFormat.of().parseHex(HexFormat.of().formatHex(footer, 0, footer.length - 1) + fields + "00"));
    }

    static byte[] framed(byte[] footer) {
        byte[] magic = "PAR1".getBytes(US_ASCII);
        return ByteBuffer.allocate(footer.length + 12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(magic)
                .put(footer)
                .putInt(footer.length)
                .put(magic)
                .array();
    }

    static byte[] footerOf(byte[] file) {
        int size = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
        return Arrays.copyOfRange(file, file.length - 8 - size, file.length - 8);
    }

    static FileMetaData theirs(byte[] file) throws IOException {
        return Util.readFileMetaData(new ByteArrayInputStream(footerOf(file)));
    }

    static Footer ours(byte[] file) {
        return ours(file, ReadOptions.DEFAULT);
    }

    static Footer ours(byte[] file, ReadOptions options) {
        MemoryFile stored = new MemoryFile(file);
        return new FooterDecoder().decode(new FooterReader(stored, options, ParseCache.OFF).read(stored.entry()));
    }

    static Chunk firstChunk(Footer footer) {
        return footer.rowGroups().get(0).chunks().get(0);
    }
}
