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

/** The one place that tells table formats apart. Past it there is only the neutral snapshot. */
final class TableFormats {
    static final String DELTA_LOG = "_delta_log";
    static final String ICEBERG_METADATA = "metadata";

    /** The format recorded for a table of which nothing could be read. */
    static final String ASSUMED = "Delta";

    private static final String PARQUET = ".parquet";
    private static final String VORTEX = ".vortex";

    private TableFormats() {}

    static boolean isData(Entry file) {
        return endsWith(file, PARQUET) || endsWith(file, VORTEX);
    }

    static boolean hasMetadata(Listing listing) {
        return isDelta(listing) || isIceberg(listing);
    }

    static Snapshot read(TableScan scan, Role role) {
        Listing listing = scan.listing();
        if (isDelta(listing)) {
            Snapshot snapshot = DeltaTable.read(scan);
            snapshot.table().set(TableFields.OTHER_FORMAT, isIceberg(listing) ? "Iceberg" : null);
            return snapshot;
        }
        if (isIceberg(listing)) {
            return IcebergTable.read(scan);
        }
        if (role != Role.LOGGED && count(listing, VORTEX) > count(listing, PARQUET)) {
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
            return equals > 0 && equals < file.path().indexOf('/') && endsWith(file, PARQUET);
        });
    }

    private static long count(Listing listing, String extension) {
        return listing.files().stream().filter(file -> endsWith(file, extension)).count();
    }

    private static boolean endsWith(Entry file, String extension) {
        String path = file.path();
        return path.regionMatches(true, path.length() - extension.length(), extension, 0, extension.length());
    }
}
