package io.pqax.table.internal.delta;

import io.pqax.storage.Entry;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.MetadataFolders;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells what a stored file is from its path: hidden from VACUUM, somebody else's, or the table's own. */
final class TableFolders {
    private static final String CHANGE_DATA = "_change_data";
    private static final String INDEXES = "_delta_index";

    /** Where writers put data: folders of change data, of a short random prefix, and of partitions. */
    private static final Pattern OWN_FILE = Pattern.compile("(_change_data/)?([0-9A-Za-z]{1,4}/)?([^/=]++=[^/]*+/)*+"
            + "(deletion_vector_[^/]*\\.bin|[^/]*\\.(?i:parquet))|(.*/)?_delta_index/.*");

    private final Listing listing;
    private final List<String> partitionColumns;
    private final Set<String> shortcuts;
    private final Set<String> nestedTables;
    private final boolean hasIcebergMetadata;
    private final boolean hidesIcebergMetadata;

    TableFolders(String location, Listing listing, List<String> partitionColumns, boolean hasUniForm) {
        this.listing = listing;
        this.partitionColumns = partitionColumns;
        this.shortcuts = new HashSet<>(listing.shortcuts());
        this.nestedTables = listing.nestedTables();
        this.hasIcebergMetadata = hasUniForm
                || listing.below(MetadataFolders.ICEBERG).stream()
                        .anyMatch(file -> MetadataFolders.isIcebergMetadataFile(file.path()));
        // OneLake shows generated Iceberg metadata in the folders of Delta tables, without any property.
        this.hidesIcebergMetadata = hasUniForm || (hasIcebergMetadata && location.contains(".fabric.microsoft.com/"));
    }

    /** The files of the Iceberg metadata that mirrors the log. */
    List<Entry> icebergMetadata() {
        return hidesIcebergMetadata ? listing.below(MetadataFolders.ICEBERG) : List.of();
    }

    boolean isBehindShortcut(String path) {
        return Listing.isBelowAny(shortcuts, path);
    }

    int shortcutCount() {
        return shortcuts.size();
    }

    /** Whether VACUUM passes over the file, for its own name or that of a folder. */
    boolean isHiddenFromVacuum(String path) {
        for (String name : path.split("/", -1)) {
            if ((isHidden(name) && !name.startsWith(CHANGE_DATA) && !name.startsWith(INDEXES))
                    || (hidesIcebergMetadata && name.equals(MetadataFolders.ICEBERG))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a file that is not live counts as unreferenced. */
    boolean isDataFile(String path) {
        for (String name : path.split("/", -1)) {
            if (isHidden(name)) {
                return false;
            }
        }
        return path.toLowerCase(Locale.ROOT).endsWith(".parquet") && !isOtherTables(path);
    }

    /** Whether no writer of this table would have put the file there. */
    boolean looksForeign(String path) {
        return isOtherTables(path) || !OWN_FILE.matcher(path).matches();
    }

    private boolean isOtherTables(String path) {
        return Listing.isBelowAny(nestedTables, path)
                || (hasIcebergMetadata && path.startsWith(MetadataFolders.ICEBERG + "/"));
    }

    private boolean isHidden(String name) {
        return (name.startsWith("_") || name.startsWith("."))
                && partitionColumns.stream().noneMatch(column -> name.startsWith(column + "="));
    }
}
