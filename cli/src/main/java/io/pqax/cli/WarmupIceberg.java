package io.pqax.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.Types;

/** Writes the metadata of a tiny Iceberg table for {@link Warmup}, since the sample has only Delta tables. */
final class WarmupIceberg implements TableOperations {
    private static final Schema SCHEMA = new Schema(
            Types.NestedField.optional(1, "id", Types.LongType.get()),
            Types.NestedField.optional(2, "region", Types.StringType.get()));

    private TableMetadata current;

    private WarmupIceberg(TableMetadata first) {
        this.current = first;
    }

    static void write(Path folder) throws IOException {
        Files.createDirectories(folder.resolve("metadata"));
        PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).identity("region").build();
        WarmupIceberg table =
                new WarmupIceberg(TableMetadata.newTableMetadata(SCHEMA, spec, folder.toString(), Map.of()));
        Map<Integer, Long> counts = Map.of(1, 1L, 2, 1L);
        new BaseTable(table, "warmup")
                .newFastAppend()
                .appendFile(DataFiles.builder(spec)
                        .withPath(folder + "/data/a.parquet")
                        .withPartitionPath("region=north")
                        .withFileSizeInBytes(2)
                        .withMetrics(new Metrics(1L, counts, counts, counts, counts))
                        .build())
                .commit();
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
        TableMetadataParser.write(next, io().newOutputFile(metadataFileLocation("v1.metadata.json")));
        current = next;
    }

    @Override
    public String metadataFileLocation(String name) {
        return current.location() + "/metadata/" + name;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(current.location(), Map.of());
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
                // The whole scratch folder is deleted afterwards.
            }
        };
    }
}
