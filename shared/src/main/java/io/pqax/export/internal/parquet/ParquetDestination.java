package io.pqax.export.internal.parquet;

import io.pqax.export.LayoutException;
import io.pqax.export.internal.Destination;
import io.pqax.export.internal.ExportFolders;
import io.pqax.export.internal.FootprintsTable;
import io.pqax.export.internal.StagedFootprint;
import io.pqax.export.internal.TableWriter;
import io.pqax.format.TableSchema;
import io.pqax.storage.Entry;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.OwnFiles;
import io.pqax.storage.internal.TemporaryFolder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** One file for each table and footprint. It is named after the footprint and put if absent, so it exists once. */
public final class ParquetDestination implements Destination {
    private static final String SUFFIX = ".parquet";

    private final WritableStore store;
    private final TemporaryFolder scratch;
    private final Map<String, List<Entry>> filesByTable = new ConcurrentHashMap<>();
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    public ParquetDestination(WritableStore store, TemporaryFolder scratch) {
        this.store = store;
        this.scratch = scratch;
    }

    @Override
    public Set<String> footprintIds() {
        return ExportFolders.children(store, FootprintsTable.NAME).stream()
                .filter(ExportFolders::isDataFile)
                .map(file -> file.name().substring(0, file.name().length() - SUFFIX.length()))
                .collect(Collectors.toSet());
    }

    @Override
    public boolean contains(String footprintId) {
        return OwnFiles.ifThere(() -> store.describe(pathOf(FootprintsTable.NAME, footprintId)))
                .filter(Entry::isFile)
                .isPresent();
    }

    @Override
    public TableWriter newWriter(TableSchema schema, Path file) {
        return new ParquetTableWriter(schema, file, Integer.MAX_VALUE);
    }

    @Override
    public Set<String> add(List<StagedFootprint> footprints) {
        return ExportFolders.add(footprints, this::checkLayout, (schema, rowsById) -> {
            widenEarlierFiles(schema);
            Set<String> added = new HashSet<>();
            rowsById.forEach((id, rows) -> {
                if (store.uploadIfAbsent(pathOf(schema.name(), id), rows.file())) {
                    added.add(id);
                }
            });
            return added;
        });
    }

    @Override
    public List<String> tidy() {
        return warnings;
    }

    private void widenEarlierFiles(TableSchema schema) {
        try {
            new ParquetWidening(store.at(schema.name()), schema, scratch)
                    .run(filesByTable.getOrDefault(schema.name(), List.of()));
        } catch (RuntimeException failure) {
            warnings.add(
                    "The earlier files of " + schema.name() + " did not get its new columns: " + failure.getMessage());
        }
    }

    private void checkLayout(TableSchema table) {
        List<Entry> entries = ExportFolders.children(store, table.name());
        if (table.isExtension()) {
            filesByTable.put(
                    table.name(),
                    entries.stream().filter(ExportFolders::isDataFile).toList());
        }
        for (Entry entry : entries) {
            if (entry.name().equals(ExportFolders.DELTA_LOG)
                    || entry.name().startsWith(ExportFolders.DELTA_FILE_PREFIX)) {
                throw new LayoutException(
                        table.name(),
                        "is a Delta table, not a folder of Parquet files: export with --format delta, or into another"
                                + " folder.");
            }
        }
    }

    private static String pathOf(String table, String footprintId) {
        return table + "/" + footprintId + SUFFIX;
    }
}
