package io.pqax.collect;

import io.pqax.collect.TableRef.Role;
import io.pqax.delta.DeltaTable;
import io.pqax.folder.ParquetFolder;
import io.pqax.folder.VortexFolder;
import io.pqax.format.fields.TableFields;
import io.pqax.iceberg.IcebergTable;
import io.pqax.snapshot.Listing;
import io.pqax.snapshot.Snapshot;
import io.pqax.snapshot.TableScan;
import io.pqax.storage.Entry;
import java.util.function.Predicate;

/** The one place that tells table formats apart. Past it there is only the neutral snapshot. */
final class TableFormats {
    static final String DELTA_LOG = "_delta_log";
    static final String ICEBERG_METADATA = "metadata";

    /** The format recorded for a table of which nothing could be read. */
    static final String ASSUMED = "Delta";

    private TableFormats() {}

    static boolean isData(Entry file) {
        return ParquetFolder.isDataFile(file.name()) || VortexFolder.isDataFile(file.name());
    }

    static boolean hasMetadata(Listing listing) {
        return isDelta(listing) || isIceberg(listing);
    }

    static Snapshot read(TableScan scan, Role role) {
        Listing listing = scan.listing();
        boolean isDelta = isDelta(listing);
        boolean isIceberg = isIceberg(listing);
        // Of a table with both, the original is read and not the view that was generated from it.
        if (isIceberg && (!isDelta || IcebergTable.isDeltaLogGenerated(listing))) {
            Snapshot snapshot = IcebergTable.read(scan);
            snapshot.table().set(TableFields.OTHER_FORMAT, isDelta ? "Delta" : null);
            return snapshot;
        }
        if (isDelta) {
            Snapshot snapshot = DeltaTable.read(scan);
            snapshot.table().set(TableFields.OTHER_FORMAT, isIceberg ? "Iceberg" : null);
            return snapshot;
        }
        if (role != Role.LOGGED
                && count(listing, VortexFolder::isDataFile) > count(listing, ParquetFolder::isDataFile)) {
            return VortexFolder.read(scan);
        }
        boolean isPlain = role == Role.DATA_FOLDER || (role == Role.IN_SCHEMA && isPartitioned(listing));
        return isPlain ? ParquetFolder.read(scan) : DeltaTable.read(scan);
    }

    private static boolean isDelta(Listing listing) {
        return !listing.below(DELTA_LOG).isEmpty();
    }

    private static boolean isIceberg(Listing listing) {
        return listing.below(ICEBERG_METADATA).stream().anyMatch(file -> IcebergTable.isMetadataFile(file.name()));
    }

    private static boolean isPartitioned(Listing listing) {
        return listing.files().stream().anyMatch(file -> {
            int equals = file.path().indexOf('=');
            return equals > 0 && equals < file.path().indexOf('/') && ParquetFolder.isDataFile(file.name());
        });
    }

    private static long count(Listing listing, Predicate<String> isDataFile) {
        return listing.files().stream().map(Entry::name).filter(isDataFile).count();
    }
}
