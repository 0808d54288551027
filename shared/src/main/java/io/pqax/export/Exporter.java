package io.pqax.export;

import io.pqax.PqaxException;
import io.pqax.export.internal.Destination;
import io.pqax.export.internal.ExportContent;
import io.pqax.export.internal.FootprintKey;
import io.pqax.export.internal.StagedTable;
import io.pqax.export.internal.Staging;
import io.pqax.export.internal.csv.CsvDestination;
import io.pqax.export.internal.delta.DeltaDestination;
import io.pqax.export.internal.delta.UpkeepPolicy;
import io.pqax.export.internal.parquet.ParquetDestination;
import io.pqax.format.FootprintReader;
import io.pqax.internal.Workers;
import io.pqax.storage.LocalStore;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.TemporaryFolder;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Adds footprints to an export, each exactly once. Safe for many threads, and beside other processes.
 *
 * <p>Every table is first written to a scratch folder, so that a broken footprint leaves no trace. The
 * {@code footprints} table is checked first and written last; each {@link Destination} makes the writes in between
 * safe to repeat.
 */
public final class Exporter {
    /** Each thread holds one part of the footprint, and the heap is small. */
    private static final int STAGING_THREADS = 2;

    private final WritableStore store;
    private final ExportOptions options;
    private final UpkeepPolicy upkeep;

    public Exporter(WritableStore store, ExportOptions options) {
        this(store, options, UpkeepPolicy.DEFAULT);
    }

    public Exporter(WritableStore store, ExportOptions options, UpkeepPolicy upkeep) {
        this.store = store;
        this.options = options;
        this.upkeep = upkeep;
    }

    /** Opens a {@code .pqax} or {@code .vpax} file and exports it under its own name. */
    public Exported export(Path file) {
        try (FootprintReader footprint = FootprintReader.open(file)) {
            return export(footprint, file.getFileName().toString());
        }
    }

    /**
     * Exports a footprint. After any failure but these two, call it again.
     *
     * @param fileName what {@code footprints.file} records
     * @throws FootprintException if the footprint is refused or a part to export is broken
     * @throws LayoutException if the destination holds something else
     */
    public Exported export(FootprintReader footprint, String fileName) {
        FootprintKey key = new FootprintKey(
                footprint.footprintId(), footprint.manifest().collection().collectedAt());
        Exported alreadyThere = new Exported(key.id(), key.collectedAt(), Map.of(), List.of());
        try (TemporaryFolder scratch = new TemporaryFolder("pqax-export-")) {
            Destination destination = open(scratch);
            if (destination.contains(key.id())) {
                return alreadyThere;
            }
            List<StagedTable> tables = stage(ExportContent.of(footprint, fileName, options), key, destination, scratch);
            if (!destination.add(key.id(), tables)) {
                return alreadyThere;
            }
            Map<String, Long> rowCounts = new LinkedHashMap<>();
            tables.forEach(table -> rowCounts.put(table.name(), table.rowCount()));
            return new Exported(key.id(), key.collectedAt(), rowCounts, destination.tidy());
        }
    }

    /** The ids of the footprints that the export holds in full; none if it does not exist yet. */
    public Set<String> footprintIds() {
        try (TemporaryFolder scratch = new TemporaryFolder("pqax-export-")) {
            return open(scratch).footprintIds();
        }
    }

    private Destination open(TemporaryFolder scratch) {
        return switch (options.format()) {
            case CSV -> {
                if (store instanceof LocalStore folder) {
                    yield new CsvDestination(folder);
                }
                throw new PqaxException("CSV needs a local folder. Export to Azure as parquet or delta.");
            }
            case PARQUET -> new ParquetDestination(store, scratch);
            case DELTA -> new DeltaDestination(store, scratch, upkeep);
        };
    }

    private static List<StagedTable> stage(
            List<ExportContent.Source> sources, FootprintKey key, Destination destination, TemporaryFolder scratch) {
        List<List<StagedTable>> staged = new Workers(STAGING_THREADS).map(sources, source -> {
            try (Staging staging = new Staging(key, destination, scratch)) {
                source.forEachPart(staging::add);
                return staging.finish();
            }
        });
        return staged.stream().flatMap(List::stream).toList();
    }
}
