package io.pqax.table.internal.folder;

import static io.pqax.format.Unknown.UNKNOWN;

import io.pqax.format.fields.TableFormat;
import io.pqax.table.Level;
import io.pqax.table.internal.DataFile;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.parquet.FooterDecoder;
import io.pqax.table.internal.parquet.FooterReader;
import io.pqax.table.internal.parquet.SchemaMerge;
import java.util.List;

/** A folder of Parquet files, plain or partitioned in Hive's way. */
public final class ParquetFolder {
    private ParquetFolder() {}

    public static boolean isDataFile(String name) {
        return DataFolder.isVisibleFile(name, ".parquet");
    }

    /** The columns are those of the newest readable footer. The collector reads the others and merges theirs in. */
    public static Snapshot read(TableScan scan) {
        Snapshot snapshot = new Snapshot(TableFormat.PARQUET);
        DataFolder folder = new DataFolder(scan, DataFile.PARQUET, ParquetFolder::isDataFile);
        FooterReader footers = new FooterReader(scan.store(), scan.options(), scan.cache());
        byte[] newest = folder.readNewest(footers::read, failure -> {
            // From level 2 on, the collector meets the same file and reports it.
            if (scan.options().level() == Level.METADATA) {
                snapshot.issues().add(failure);
            }
        });
        if (newest != null) {
            SchemaMerge.addColumns(
                    snapshot.rows(), List.of(new FooterDecoder().decode(newest).schema()), snapshot.issues()::add);
        }
        snapshot.setColumns(Snapshot.Columns.FROM_FILES);
        folder.addFiles(snapshot, index -> UNKNOWN);
        return snapshot;
    }
}
