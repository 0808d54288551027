package io.pqax.table.internal;

import io.pqax.format.fields.TableFields;
import io.pqax.format.fields.labels.IssueCode;
import io.pqax.format.fields.labels.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.table.internal.delta.DeltaTable;
import io.pqax.table.internal.folder.DataFolder;
import io.pqax.table.internal.folder.OpaqueTable;
import io.pqax.table.internal.folder.ParquetFolder;
import io.pqax.table.internal.folder.VortexFolder;
import io.pqax.table.internal.iceberg.IcebergTable;
import io.pqax.table.internal.parquet.ParquetProbe;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** The one place that tells table formats apart. Past it there is only the neutral snapshot. */
public final class TableFormats {
    /** The format recorded for a table of which nothing could be read or listed. */
    public static final TableFormat ASSUMED = TableFormat.DELTA;

    /** What to make of a folder whose listing has no {@link TableMark}. */
    public enum Unmarked {
        /** A Delta table whose log is missing. */
        MISSING_LOG,
        /** The same, unless it has partition folders of Parquet files, or Vortex files. */
        PARTITIONS_OR_MISSING_LOG,
        /** A folder of data files. Each of its subfolders is named after a value. */
        DATA
    }

    private TableFormats() {}

    /** Whether a file's name alone makes its folder a dataset. {@link ParquetProbe} can tell of other files. */
    public static boolean isDataFile(String name) {
        return ParquetFolder.isDataFile(name) || VortexFolder.isDataFile(name);
    }

    /**
     * Whether the folder has the marks of a table and is none: an Iceberg view, or the output of a Spark stream in a
     * format such as JSON. It costs a request only for Iceberg metadata that has no manifest.
     */
    public static boolean isNoTable(TableScan scan) {
        Set<TableFormat> formats = scan.listing().ownFormats();
        if (formats.equals(Set.of(TableFormat.PARQUET))) {
            return count(scan.listing(), ParquetFolder::isDataFile) == 0;
        }
        return formats.equals(Set.of(TableFormat.ICEBERG)) && IcebergTable.isView(scan);
    }

    /** The scan's listing holds the files that the table owns, and those of any table inside it. */
    public static Snapshot read(TableScan scan, Unmarked unmarked) {
        Snapshot snapshot = switch (formatOf(scan.listing(), unmarked)) {
            case DELTA ->
                scan.listing().ownFormats().contains(TableFormat.ICEBERG)
                        ? DeltaOrIceberg.read(scan)
                        : DeltaTable.read(scan);
            case ICEBERG -> IcebergTable.read(scan);
            case PARQUET -> ParquetFolder.read(scan);
            case VORTEX -> VortexFolder.read(scan);
            case HUDI -> OpaqueTable.hudi(scan);
            case PAIMON -> OpaqueTable.paimon(scan);
            case DUCKLAKE -> OpaqueTable.duckLake(scan);
        };
        Set<String> nested = scan.listing().nestedTables();
        for (String folder : nested) {
            if (unmarked != Unmarked.DATA && !Listing.isBelowAny(nested, folder)) {
                addNeeds(scan.inside(folder), snapshot);
            }
            if (Arrays.stream(folder.split("/", -1)).noneMatch(DataFolder::isHidden)) {
                snapshot.report(
                        IssueCode.NESTED_TABLE_NOT_READ,
                        folder + "/",
                        "Another table lies in this one's folder, and its bytes count here. Move it out, or collect"
                                + " its folder as a source.");
            }
        }
        return snapshot;
    }

    /** The snapshot of a table that was listed but could not be read. It still has its stored bytes. */
    public static Snapshot unread(Listing listing, Issue why) {
        Snapshot snapshot = new Snapshot(formatOf(listing, Unmarked.PARTITIONS_OR_MISSING_LOG));
        snapshot.issues().add(why);
        StoredBytes.leaveUnexplained(listing, snapshot);
        return snapshot;
    }

    /** A table inside another is not measured. But it may be a clone, so the files that it needs count as the outer's. */
    private static void addNeeds(TableScan inner, Snapshot outer) {
        Set<TableFormat> formats = inner.listing().ownFormats();
        if (!(formats.contains(TableFormat.DELTA) || formats.contains(TableFormat.ICEBERG)) || isNoTable(inner)) {
            return;
        }
        Snapshot snapshot = read(inner, Unmarked.MISSING_LOG);
        outer.outsideFiles().addAll(snapshot.outsideFiles());
        Objects.requireNonNullElse(snapshot.files(), List.<DataFile>of()).stream()
                .filter(DataFile::isOutside)
                .forEach(file -> outer.outsideFiles().add(file.path()));
        if (snapshot.table().get(TableFields.RETAINED_OUTSIDE_FILE_COUNT) == null) {
            outer.table().set(TableFields.RETAINED_OUTSIDE_FILE_COUNT, (Long) null);
        }
    }

    /** Of several marks, the first in the order of the enum counts: Delta and Iceberg tell the most. */
    private static TableFormat formatOf(Listing listing, Unmarked unmarked) {
        if (!listing.ownFormats().isEmpty()) {
            return Collections.min(listing.ownFormats());
        }
        if (unmarked == Unmarked.MISSING_LOG) {
            return TableFormat.DELTA;
        }
        if (count(listing, VortexFolder::isDataFile) > count(listing, ParquetFolder::isDataFile)) {
            return TableFormat.VORTEX;
        }
        return unmarked == Unmarked.DATA || isPartitioned(listing) ? TableFormat.PARQUET : TableFormat.DELTA;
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
