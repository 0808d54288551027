package io.pqax.export;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.FileStatus;
import io.pqax.export.internal.delta.StoreFileIO;
import io.pqax.storage.Entry;
import io.pqax.storage.LocalStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Reads an export with FastCSV and with Kernel's scan and Parquet reader, none of which the export reads data with. */
public record ReadBack(Path folder, ExportFormat format) {
    public void assertEachOnce(List<SmallFootprint> footprints) {
        SmallFootprint.ROW_COUNTS.forEach((table, rows) -> {
            List<String> expected = footprints.stream()
                    .flatMap(footprint -> Collections.nCopies(rows.intValue(), footprint.id()).stream())
                    .toList();
            assertThat(texts(table, "footprintId")).as(table).containsExactlyInAnyOrderElementsOf(expected);
        });
    }

    public List<String> texts(String table, String column) {
        try {
            if (format == ExportFormat.CSV) {
                try (CsvReader<NamedCsvRecord> csv =
                        CsvReader.builder().ofNamedCsvRecord(folder.resolve(table + ".csv"))) {
                    return csv.stream().map(row -> row.getField(column)).toList();
                }
            }
            StructType schema = new StructType().add(column, StringType.STRING);
            return rows(dataFiles(table), schema).stream()
                    .map(row -> row.isNullAt(0) ? "" : row.getString(0))
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public List<Row> rows(List<FileStatus> files, StructType schema) throws IOException {
        List<Row> rows = new ArrayList<>();
        engine().getParquetHandler()
                .readParquetFiles(Utils.toCloseableIterator(files.iterator()), schema, Optional.empty())
                .toInMemoryList()
                .forEach(batch -> rows.addAll(batch.getData().getRows().toInMemoryList()));
        return rows;
    }

    public List<FileStatus> dataFiles(String table) {
        if (format == ExportFormat.PARQUET) {
            return names(table).stream()
                    .map(name -> FileStatus.of("/" + table + "/" + name))
                    .toList();
        }
        return snapshot(table).getScanBuilder().build().getScanFiles(engine()).toInMemoryList().stream()
                .flatMap(batch -> batch.getRows().toInMemoryList().stream())
                .map(InternalScanFileUtils::getAddFileStatus)
                .toList();
    }

    public List<String> names(String subfolder) {
        return new LocalStore(folder)
                .children(subfolder).stream()
                        .filter(Entry::isFile)
                        .map(Entry::name)
                        .toList();
    }

    public Snapshot snapshot(String table) {
        return TableManager.loadSnapshot("/" + table).build(engine());
    }

    public Engine engine() {
        return DefaultEngine.create(new StoreFileIO(new LocalStore(folder)));
    }
}
