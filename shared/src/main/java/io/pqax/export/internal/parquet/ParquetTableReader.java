package io.pqax.export.internal.parquet;

import io.pqax.export.internal.ExportTable;
import io.pqax.export.internal.TableWriter;
import io.pqax.format.Field;
import io.pqax.format.Rows;
import io.pqax.format.TableSchema;
import io.pqax.storage.Store;
import io.pqax.table.internal.parquet.ParquetCodecs;
import io.pqax.table.internal.parquet.RangeInputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** Reads a data file of an export back, whether we wrote it, the reference, or an engine that optimized the table. */
public final class ParquetTableReader {
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;

    private ParquetTableReader() {}

    /** Passes on the columns that {@code schema} names, in batches. One that the file lacks is null. */
    public static void read(Store store, String path, long size, TableSchema schema, Consumer<Rows> batches) {
        try (ParquetFileReader file = open(store, path, size)) {
            List<ColumnDescriptor> columns = file.getFileMetaData().getSchema().getColumns().stream()
                    .filter(column -> schema.find(column.getPath()[0]) != null)
                    .toList();
            file.setRequestedSchema(columns);
            for (PageReadStore rowGroup = file.readNextRowGroup();
                    rowGroup != null;
                    rowGroup = file.readNextRowGroup()) {
                read(rowGroup, columns, schema, batches);
            }
        } catch (IOException failure) {
            throw cannotRead(path, failure);
        }
    }

    static List<String> columnNames(Store store, String path, long size) {
        try (ParquetFileReader file = open(store, path, size)) {
            return file.getFileMetaData().getSchema().getFields().stream()
                    .map(Type::getName)
                    .toList();
        } catch (IOException failure) {
            throw cannotRead(path, failure);
        }
    }

    private static ParquetFileReader open(Store store, String path, long size) throws IOException {
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new ParquetCodecs())
                .build();
        return ParquetFileReader.open(new RangeInputFile(store, path, size), options);
    }

    private static UncheckedIOException cannotRead(String path, IOException failure) {
        return new UncheckedIOException("The export's data file " + path + " cannot be read.", failure);
    }

    private static void read(
            PageReadStore rowGroup, List<ColumnDescriptor> columns, TableSchema schema, Consumer<Rows> batches) {
        List<ColumnReader> readers = new ArrayList<>();
        for (ColumnDescriptor column : columns) {
            readers.add(
                    new ColumnReaderImpl(column, rowGroup.getPageReader(column), new PrimitiveConverter() {}, null));
        }
        for (long left = rowGroup.getRowCount(); left > 0; left -= TableWriter.BATCH_SIZE) {
            Rows batch = new Rows(schema);
            batch.grow((int) Math.min(left, TableWriter.BATCH_SIZE));
            for (int index = 0; index < columns.size(); index++) {
                ColumnDescriptor column = columns.get(index);
                fill(batch, Objects.requireNonNull(schema.find(column.getPath()[0])), column, readers.get(index));
            }
            batches.accept(batch);
        }
    }

    private static void fill(Rows batch, Field<?> field, ColumnDescriptor column, ColumnReader reader) {
        Field<Long> numbers = ExportTable.typed(field);
        Field<Object> objects = ExportTable.typed(field);
        for (int row = 0; row < batch.size(); row++, reader.consume()) {
            if (reader.getCurrentDefinitionLevel() == column.getMaxDefinitionLevel()) {
                switch (field.type()) {
                    case INTEGER -> batch.set(row, numbers, reader.getLong());
                    case DATE -> batch.set(row, numbers, reader.getInteger());
                    case TIMESTAMP -> batch.set(row, numbers, millis(reader, column.getPrimitiveType()));
                    case NUMBER -> batch.set(row, objects, reader.getDouble());
                    case BOOLEAN -> batch.set(row, objects, reader.getBoolean());
                    default -> batch.set(row, objects, reader.getBinary().toStringUsingUTF8());
                }
            }
        }
    }

    /** A footprint's times are whole milliseconds, so nothing is lost. */
    private static long millis(ColumnReader reader, PrimitiveType type) {
        if (type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation timestamp) {
            return switch (timestamp.getUnit()) {
                case MILLIS -> reader.getLong();
                case MICROS -> Math.floorDiv(reader.getLong(), 1_000);
                case NANOS -> Math.floorDiv(reader.getLong(), 1_000_000);
            };
        }
        // Spark's INT96: the nanoseconds of the day, then the Julian day.
        ByteBuffer bytes = reader.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        return bytes.getLong() / 1_000_000 + TimeUnit.DAYS.toMillis(bytes.getInt() - JULIAN_DAY_OF_1970);
    }
}
