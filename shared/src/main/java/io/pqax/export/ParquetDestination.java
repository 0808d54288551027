package io.pqax.export;

import io.pqax.format.TableSchema;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.nio.file.Path;
import java.util.List;

/** One file for each table and footprint. It is named after the footprint and put if absent, so it exists once. */
final class ParquetDestination implements Destination {
    private final WritableStore store;

    ParquetDestination(WritableStore store) {
        this.store = store;
    }

    @Override
    public boolean contains(String footprintId) {
        try {
            return store.describe(pathOf(FootprintsTable.NAME, footprintId)).isFile();
        } catch (StorageException failure) {
            if (failure.isMissing()) {
                return false;
            }
            throw failure;
        }
    }

    @Override
    public TableWriter newWriter(TableSchema schema, Path file) {
        return new ParquetTableWriter(schema, file, Integer.MAX_VALUE);
    }

    @Override
    public boolean add(String footprintId, List<StagedTable> tables) {
        return TableFolders.add(
                tables,
                this::checkLayout,
                table -> store.uploadIfAbsent(pathOf(table.name(), footprintId), table.file()));
    }

    private void checkLayout(StagedTable table) {
        for (Entry entry : TableFolders.children(store, table.name())) {
            if (entry.name().equals(TableFolders.DELTA_LOG)
                    || entry.name().startsWith(TableFolders.DELTA_FILE_PREFIX)) {
                throw new LayoutException(
                        table.name(),
                        "is a Delta table, not a folder of Parquet files: export with --format delta, or into another"
                                + " folder.");
            }
        }
    }

    private static String pathOf(String table, String footprintId) {
        return table + "/" + footprintId + ".parquet";
    }
}
