package io.pqax.table.internal.iceberg;

import io.pqax.internal.BinaryReader;
import io.pqax.internal.BinaryWriter;
import io.pqax.storage.Entry;
import io.pqax.table.internal.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;

/** Reads manifests, or what the cache kept of them. Safe for many threads. */
final class Manifests {
    /** The live entries of one manifest. */
    record Contents(IcebergManifest manifest, List<TrackedFile> files, FieldTotals totals) {}

    private static final List<String> FILE_COLUMNS = List.of(
            "content", "file_path", "file_format", "partition", "record_count", "file_size_in_bytes", "sort_order_id");
    private static final List<String> METRIC_COLUMNS = List.of("column_sizes", "value_counts", "null_value_counts");

    /** The bounds of a position delete file tell whether it concerns a single data file. */
    private static final List<String> DELETE_COLUMNS =
            List.of("equality_ids", "referenced_data_file", "content_size_in_bytes", "lower_bounds", "upper_bounds");

    private final TableScan scan;
    private final TableMetadata metadata;
    private final TablePaths paths;
    private final FileIO io;

    Manifests(TableScan scan, TableMetadata metadata, TablePaths paths) {
        this.scan = scan;
        this.metadata = metadata;
        this.paths = paths;
        this.io = new ReadOnlyFileIO(scan.store(), paths);
    }

    Contents read(IcebergManifest manifest) {
        Entry file = paths.require(manifest.location());
        PartitionSpec spec = metadata.spec(manifest.specId());
        if (spec == null) {
            throw new NotReadException("Its partition spec is not in the table's metadata.");
        }
        // A partition value's text follows its column's type, which can be widened.
        String parser = "iceberg-manifest-1-" + spec.partitionType().toString().hashCode();
        BinaryReader in = new BinaryReader(MetadataParsing.bytes(scan, parser, file, () -> parse(manifest, file)));
        List<TrackedFile> files = new ArrayList<>();
        while (in.readFlag()) {
            files.add(TrackedFile.decode(in));
        }
        return new Contents(manifest, files, FieldTotals.decode(in));
    }

    private byte[] parse(IcebergManifest manifest, Entry file) throws IOException {
        ManifestFile listed = manifest.toIceberg(file.size());
        if (manifest.holdsDeletes()) {
            return parse(manifest, ManifestFiles.readDeleteManifest(listed, io, metadata.specsById()), DELETE_COLUMNS);
        }
        try {
            return parse(manifest, ManifestFiles.read(listed, io, metadata.specsById()), METRIC_COLUMNS);
        } catch (IllegalArgumentException unreadableMetrics) {
            // BigQuery has written the metrics in a form that Iceberg refuses. The files can be read without them.
            return parse(manifest, ManifestFiles.read(listed, io, metadata.specsById()), List.of());
        }
    }

    private static byte[] parse(
            IcebergManifest manifest, ManifestReader<? extends ContentFile<?>> reader, List<String> extra)
            throws IOException {
        List<String> columns = new ArrayList<>(FILE_COLUMNS);
        columns.addAll(extra);
        BinaryWriter out = new BinaryWriter();
        FieldTotals totals = new FieldTotals();
        try (reader) {
            for (ContentFile<?> file : reader.select(columns)) {
                TrackedFile.of(file, reader.spec()).encode(out.writeFlag(true));
                totals.add(file);
            }
        }
        if (totals.fileCount() < manifest.liveCount()) {
            throw new NotReadException("It has fewer entries than its manifest list says, so it was cut short.");
        }
        totals.encode(out.writeFlag(false));
        return out.toBytes();
    }
}
