package io.pqax.export;

import io.pqax.PqaxException;
import io.pqax.export.internal.Destination;
import io.pqax.export.internal.ExportContent;
import io.pqax.export.internal.FootprintKey;
import io.pqax.export.internal.StagedFootprint;
import io.pqax.export.internal.StagedTable;
import io.pqax.export.internal.Staging;
import io.pqax.export.internal.csv.CsvDestination;
import io.pqax.export.internal.delta.DeltaDestination;
import io.pqax.export.internal.delta.UpkeepPolicy;
import io.pqax.export.internal.parquet.ParquetDestination;
import io.pqax.format.FootprintException;
import io.pqax.format.FootprintReader;
import io.pqax.internal.Workers;
import io.pqax.storage.LocalStore;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.TemporaryFolder;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Footprints that go to an export together, each exactly once. A Delta table gets one file and one commit for them all.
 *
 * <p>Every table is first written to a scratch folder, so that a broken footprint leaves no trace. The {@code
 * footprints} table is checked first and written last; each {@link Destination} makes the writes in between safe to
 * repeat. After any failure but a {@link FootprintException} or a {@link LayoutException}, try again with a new batch.
 */
public final class ExportBatch implements AutoCloseable {
    /** Each thread holds one part of a footprint, and the heap is small. */
    private static final int STAGING_THREADS = 2;

    private final TemporaryFolder scratch;
    private final Destination destination;
    private final Map<String, Added> added = new ConcurrentHashMap<>();

    /** @param tables none if the export has the footprint already */
    private record Added(FootprintKey key, List<StagedTable> tables) {}

    public ExportBatch(WritableStore store, ExportFormat format) {
        this(store, format, UpkeepPolicy.DEFAULT);
    }

    ExportBatch(WritableStore store, ExportFormat format, UpkeepPolicy upkeep) {
        if (format == ExportFormat.CSV && !(store instanceof LocalStore)) {
            throw new PqaxException("CSV needs a local folder. Export to Azure as parquet or delta.");
        }
        scratch = new TemporaryFolder("pqax-export-");
        destination = switch (format) {
            case CSV -> new CsvDestination((LocalStore) store);
            case PARQUET -> new ParquetDestination(store, scratch);
            case DELTA -> new DeltaDestination(store, scratch, upkeep);
        };
    }

    /**
     * Builds a footprint's rows in the scratch folder, after which it may be closed. Safe for many threads.
     *
     * @param fileName what {@code footprints.file} records
     * @param options what to export of it; the format is the batch's
     * @throws FootprintException if the footprint is refused or a part to export is broken
     */
    public void add(FootprintReader footprint, String fileName, ExportOptions options) {
        FootprintKey key = new FootprintKey(
                footprint.footprintId(), footprint.manifest().collection().collectedAt());
        List<StagedTable> tables =
                destination.contains(key.id()) ? List.of() : stage(ExportContent.of(footprint, fileName, options), key);
        added.putIfAbsent(key.id(), new Added(key, tables));
    }

    /**
     * Writes what was added, and gives a result for each footprint in the order of their collection. Call it once.
     *
     * @throws LayoutException if the destination holds something else
     */
    public List<Exported> commit() {
        List<Added> oldestFirst = added.values().stream()
                .sorted(Comparator.comparing((Added each) -> Objects.requireNonNullElse(each.key.collectedAt(), 0L))
                        .thenComparing(each -> each.key.id()))
                .toList();
        List<StagedFootprint> staged = oldestFirst.stream()
                .filter(each -> !each.tables.isEmpty())
                .map(each -> new StagedFootprint(each.key.id(), each.tables))
                .toList();
        Set<String> completed = staged.isEmpty() ? Set.of() : destination.add(staged);
        List<String> warnings = completed.isEmpty() ? List.of() : destination.tidy();
        return oldestFirst.stream()
                .map(each -> completed.contains(each.key.id())
                        ? new Exported(each.key.id(), each.key.collectedAt(), rowCounts(each.tables), warnings)
                        : new Exported(each.key.id(), each.key.collectedAt(), Map.of(), List.of()))
                .toList();
    }

    @Override
    public void close() {
        scratch.close();
    }

    Set<String> exportedIds() {
        return destination.footprintIds();
    }

    private List<StagedTable> stage(List<ExportContent.Source> sources, FootprintKey key) {
        List<List<StagedTable>> staged = new Workers(STAGING_THREADS).map(sources, source -> {
            try (Staging staging = new Staging(key, destination, scratch)) {
                source.forEachPart(staging::add);
                return staging.finish();
            }
        });
        return staged.stream().flatMap(List::stream).toList();
    }

    private static Map<String, Long> rowCounts(List<StagedTable> tables) {
        Map<String, Long> counts = new LinkedHashMap<>();
        tables.forEach(table -> counts.put(table.name(), table.rowCount()));
        return counts;
    }
}
