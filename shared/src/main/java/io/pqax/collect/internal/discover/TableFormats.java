package io.pqax.collect.internal.discover;

import io.pqax.collect.internal.discover.TableRef.Role;
import io.pqax.format.fields.IssueCode;
import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.MetadataFolders;
import io.pqax.table.internal.Snapshot;
import io.pqax.table.internal.TableScan;
import io.pqax.table.internal.delta.DeltaTable;
import io.pqax.table.internal.folder.DataFolder;
import io.pqax.table.internal.folder.ParquetFolder;
import io.pqax.table.internal.folder.VortexFolder;
import io.pqax.table.internal.iceberg.IcebergTable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The one place that tells table formats apart. Past it there is only the neutral snapshot. */
public final class TableFormats {
    /** The format recorded for a table of which nothing could be read. */
    static final TableFormat ASSUMED = TableFormat.DELTA;

    private TableFormats() {}

    static boolean isData(Entry file) {
        return ParquetFolder.isDataFile(file.name()) || VortexFolder.isDataFile(file.name());
    }

    public static boolean isMetadata(String path) {
        return path.startsWith(MetadataFolders.DELTA_LOG + "/") || path.startsWith(MetadataFolders.ICEBERG + "/");
    }

    static boolean hasMetadata(Listing listing) {
        return isDelta(listing) || isIceberg(listing);
    }

    static Snapshot read(TableScan scan, Role role) {
        Set<String> nested = scan.listing().nestedTables();
        Snapshot snapshot = readOwn(scan, role, nested);
        for (String folder : nested) {
            boolean isSearched = role == Role.DATA_FOLDER && !isInPartition(folder + "/");
            if (!isSearched && Arrays.stream(folder.split("/", -1)).noneMatch(DataFolder::isHidden)) {
                snapshot.report(
                        IssueCode.NESTED_TABLE_NOT_READ,
                        folder + "/",
                        "Another table lies in this one's folder and was not measured. Move it out, or collect its"
                                + " folder as a source.");
            }
        }
        return snapshot;
    }

    private static Snapshot readOwn(TableScan scan, Role role, Set<String> nested) {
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
        return role == Role.LOGGED ? DeltaTable.read(scan) : readUnlogged(withoutOtherTables(scan, role, nested), role);
    }

    private static Snapshot readUnlogged(TableScan scan, Role role) {
        long parquetFiles = count(scan.listing(), ParquetFolder::isDataFile);
        if (count(scan.listing(), VortexFolder::isDataFile) > parquetFiles) {
            return VortexFolder.read(scan);
        }
        if (role != Role.DATA_FOLDER && !isPartitioned(scan.listing())) {
            return DeltaTable.read(scan);
        }
        if (parquetFiles > 0) {
            return ParquetFolder.read(scan);
        }
        Snapshot unknown = new Snapshot(TableFormat.PARQUET);
        unknown.report(
                IssueCode.FORMAT_UNKNOWN,
                null,
                "The folder's listing shows no Parquet or Vortex file, so it was not measured. Exclude it to silence"
                        + " this.");
        return unknown;
    }

    /** Without a log, only its place says which table a file belongs to. */
    private static TableScan withoutOtherTables(TableScan scan, Role role, Set<String> nested) {
        Listing all = scan.listing();
        Set<Entry> ofNested = new HashSet<>();
        nested.forEach(folder -> ofNested.addAll(all.below(folder)));
        List<Entry> own = all.files().stream()
                .filter(file -> role != Role.DATA_FOLDER || file.path().indexOf('/') < 0 || isInPartition(file.path()))
                .filter(file -> ofNested.isEmpty() || !ofNested.contains(file))
                .toList();
        Listing listing = own.size() == all.files().size() ? all : new Listing(own, all.isComplete());
        return new TableScan(scan.store(), listing, scan.listedAt(), scan.options(), scan.workers(), scan.cache());
    }

    private static boolean isDelta(Listing listing) {
        return !listing.below(MetadataFolders.DELTA_LOG).isEmpty();
    }

    private static boolean isIceberg(Listing listing) {
        return listing.below(MetadataFolders.ICEBERG).stream()
                .anyMatch(file -> IcebergTable.isMetadataFile(file.name()));
    }

    private static boolean isPartitioned(Listing listing) {
        return listing.files().stream()
                .anyMatch(file -> isInPartition(file.path()) && ParquetFolder.isDataFile(file.name()));
    }

    private static boolean isInPartition(String path) {
        int equals = path.indexOf('=');
        return equals > 0 && equals < path.indexOf('/');
    }

    private static long count(Listing listing, Predicate<String> isDataFile) {
        return listing.files().stream().map(Entry::name).filter(isDataFile).count();
    }
}
