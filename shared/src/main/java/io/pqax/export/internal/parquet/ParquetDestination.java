package io.pqax.export.internal.parquet;

import io.pqax.export.LayoutException;
import io.pqax.export.internal.Destination;
import io.pqax.export.internal.ExportFolders;
import io.pqax.export.internal.FootprintsTable;
import io.pqax.export.internal.StagedTable;
import io.pqax.export.internal.TableWriter;
import io.pqax.format.TableSchema;
import io.pqax.storage.Entry;
import io.pqax.storage.StorageException;
import io.pqax.storage.WritableStore;
import java.nio.file.Path;
import java.util.List;

/** One file for each table and footprint. It is named after the footprint and put if absent, so it exists once. */
public final class ParquetDestination implements Destination {
    private final WritableStore store;

    public ParquetDestination(WritableStore store) {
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
        return ExportFolders.add(
                tables,
                this::checkLayout,
                table -> store.uploadIfAbsent(pathOf(table.name(), footprintId), table.file()));
    }

    private void checkLayout(StagedTable table) {
        for (Entry entry : ExportFolders.children(store, table.name())) {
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
        return table + "/" + footprintId + ".parquet";
    }
}
