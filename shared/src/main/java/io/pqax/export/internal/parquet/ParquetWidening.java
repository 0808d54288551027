package io.pqax.export.internal.parquet;

import io.pqax.export.internal.ExportTable;
import io.pqax.export.internal.TableWriter;
import io.pqax.format.TableSchema;
import io.pqax.storage.Entry;
import io.pqax.storage.WritableStore;
import io.pqax.storage.internal.TemporaryFolder;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/**
 * Rewrites the files that an earlier version exported with fewer columns. Most readers of a folder take the columns of
 * one file for those of all, so a new column would else be missing or present by chance.
 */
record ParquetWidening(WritableStore folder, TableSchema schema, TemporaryFolder scratch) {
    /**
     * A rewritten file becomes the newest. So the oldest shows whether an earlier rewrite was cut short, and the newest
     * whether an earlier version has appended since. Usually no other file is opened.
     */
    void run(List<Entry> files) {
        List<Entry> oldestFirst = files.stream()
                .sorted(Comparator.comparingLong(Entry::modifiedAt))
                .toList();
        if (!files.isEmpty() && (isNarrow(oldestFirst.get(0)) || isNarrow(oldestFirst.get(files.size() - 1)))) {
            oldestFirst.stream().filter(this::isNarrow).forEach(this::rewrite);
        }
    }

    private boolean isNarrow(Entry file) {
        return ExportTable.canGainColumns(schema, ParquetTableReader.columnNames(folder, file.name(), file.size()));
    }

    private void rewrite(Entry file) {
        Path wide = scratch.newFile();
        try (TableWriter writer = new ParquetTableWriter(schema, wide, Integer.MAX_VALUE)) {
            ParquetTableReader.read(folder, file.name(), file.size(), schema, writer::write);
        }
        String name = wide.getFileName().toString();
        folder.put(file.name(), scratch.store().read(name));
        scratch.store().delete(name);
    }
}
