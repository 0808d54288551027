package io.pqax.collect.internal.discover;

import io.pqax.collect.internal.discover.TableRef.Role;
import io.pqax.format.fields.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableFormats.Unmarked;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.folder.ParquetFolder;
import io.pqax.table.internal.folder.VortexFolder;
import java.util.List;

/** The one place that tells table formats apart. Past it there is only the neutral snapshot. */
public final class TableFormats {
    /** The format recorded for a table of which nothing could be read. */
    static final TableFormat ASSUMED = TableFormat.DELTA;

    private TableFormats() {}

    static boolean isData(Entry file) {
        return ParquetFolder.isDataFile(file.name()) || VortexFolder.isDataFile(file.name());
    }

    static boolean hasMetadata(Listing listing) {
        return !listing.ownFormats().isEmpty();
    }

    static Snapshot read(TableScan scan, Role role) {
        boolean isDataset =
                role == Role.DATA_FOLDER && scan.listing().ownFormats().isEmpty();
        return io.pqax.table.internal.TableFormats.read(
                isDataset ? withoutOtherTables(scan) : scan,
                switch (role) {
                    case LOGGED -> Unmarked.MISSING_LOG;
                    case PRESUMED, IN_SCHEMA -> Unmarked.PARTITIONS_OR_MISSING_LOG;
                    case DATA_FOLDER -> Unmarked.DATA;
                });
    }

    /** Without a log, only its place says which table a file belongs to. */
    private static TableScan withoutOtherTables(TableScan scan) {
        Listing all = scan.listing();
        List<Entry> own = all.files().stream()
                .filter(file -> file.path().indexOf('/') < 0 || isInPartition(file.path()))
                .toList();
        Listing listing = own.size() == all.files().size() ? all : new Listing(own, all.isComplete());
        return new TableScan(scan.store(), listing, scan.listedAt(), scan.options(), scan.workers(), scan.cache());
    }

    private static boolean isInPartition(String path) {
        int equals = path.indexOf('=');
        return equals > 0 && equals < path.indexOf('/');
    }
}
