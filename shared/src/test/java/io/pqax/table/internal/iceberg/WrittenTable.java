package io.pqax.table.internal.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import io.pqax.internal.Workers;
import io.pqax.storage.LocalStore;
import io.pqax.storage.Store;
import io.pqax.table.ReadOptions;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.ParseCache;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableFormats;
import io.pqax.table.internal.TableFormats.Unmarked;
import io.pqax.table.internal.TableScan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.Types;

/** A table that iceberg-core writes to a local folder. Its data files are zeros, as only their sizes are read. */
public final class WrittenTable implements TableOperations {
    static final Schema SCHEMA = new Schema(
            required(1, "id", Types.LongType.get(), "The key"),
            optional(2, "region", Types.StringType.get()),
            optional(3, "amount", Types.DecimalType.of(12, 2)));
    public static final PartitionSpec BY_REGION =
            PartitionSpec.builderFor(SCHEMA).identity("region").build();

    final Path folder;
    final Table table;
    private TableMetadata current;
    private int version;

    public WrittenTable(Path folder, int formatVersion, PartitionSpec spec) {
        this(folder, formatVersion, SCHEMA, spec);
    }

    WrittenTable(Path folder, int formatVersion, Schema schema, PartitionSpec spec) {
        this.folder = folder;
        Map<String, String> properties = new HashMap<>(Map.of("format-version", "" + formatVersion));
        commit(null, TableMetadata.newTableMetadata(schema, spec, folder.toString(), properties));
        this.table = new BaseTable(this, "test");
    }

    static Snapshot read(Path folder) {
        return read(new LocalStore(folder), Duration.ofMinutes(1), ParseCache.OFF);
    }

    static Snapshot read(Store store, Duration later, ParseCache cache) {
        long now = System.currentTimeMillis() + later.toMillis();
        return TableFormats.read(
                new TableScan(store, Listing.of(store), now, ReadOptions.DEFAULT, new Workers(4), cache),
                Unmarked.DATA);
    }

    Snapshot read() {
        return read(folder);
    }

    Snapshot readAfterDays(int days) {
        return read(new LocalStore(folder), Duration.ofDays(days), ParseCache.OFF);
    }

    String put(String path, int size) {
        return put(path, new byte[size]);
    }

    String put(String path, byte[] content) {
        try {
            Files.createDirectories(folder.resolve(path).getParent());
            return Files.write(folder.resolve(path), content).toString();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A stored file of ten rows. A name such as {@code region=north/a.parquet} gives its partition. */
    DataFiles.Builder data(String name, int size) {
        return DataFiles.builder(table.spec())
                .withPath(put("data/" + name, size))
                .withPartitionPath(partition(name))
                .withFileSizeInBytes(size)
                .withRecordCount(10);
    }

    public DataFile append(String name, int size) {
        DataFile file = data(name, size).build();
        table.newFastAppend().appendFile(file).commit();
        return file;
    }

    void delete(String name, long rows, Function<FileMetadata.Builder, FileMetadata.Builder> kind) {
        FileMetadata.Builder file = kind.apply(FileMetadata.deleteFileBuilder(table.spec()))
                .withPath(put("data/" + name, 70))
                .withPartitionPath(partition(name))
                .withFileSizeInBytes(70)
                .withRecordCount(rows);
        table.newRowDelta().addDeletes(file.build()).commit();
    }

    private static String partition(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }

    @Override
    public TableMetadata current() {
        return current;
    }

    @Override
    public TableMetadata refresh() {
        return current;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        String location = metadataFileLocation("v" + ++version + ".metadata.json");
        TableMetadataParser.write(next, io().newOutputFile(location));
        put(MetadataFiles.HINT, Integer.toString(version).getBytes(UTF_8));
        current = TableMetadataParser.read(io(), location);
    }

    @Override
    public String metadataFileLocation(String name) {
        return folder + "/metadata/" + name;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(folder.toString(), Map.of());
    }

    @Override
    public FileIO io() {
        return new FileIO() {
            @Override
            public InputFile newInputFile(String path) {
                return org.apache.iceberg.Files.localInput(path);
            }

            @Override
            public OutputFile newOutputFile(String path) {
                return org.apache.iceberg.Files.localOutput(path);
            }

            @Override
            public void deleteFile(String path) {
                Path.of(path).toFile().delete();
            }
        };
    }
}
