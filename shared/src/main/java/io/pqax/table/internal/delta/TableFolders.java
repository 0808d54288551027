package io.pqax.table.internal.delta;

import static io.pqax.table.internal.MetadataFolders.DELTA_LOG;

import io.pqax.format.fields.labels.TableFormat;
import io.pqax.storage.Entry;
import io.pqax.table.internal.Listing;
import io.pqax.table.internal.MetadataFolders;
import io.pqax.table.internal.parquet.ParquetProbe;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells what a stored file is from its path: metadata, hidden from VACUUM, somebody else's, or the table's own. */
final class TableFolders {
    private static final String CHANGE_DATA = "_change_data";
    private static final String INDEXES = "_delta_index";

    /** Where writers put data: folders of change data, of a short random prefix, and of partitions. */
    private static final Pattern OWN_FOLDER =
            Pattern.compile("(_change_data/)?([0-9A-Za-z]{1,4}/)?([^/=]++=[^/]*+/)*+[^/]*+");

    private static final Pattern VECTOR_FILE = Pattern.compile("deletion_vector_.*\\.bin");

    private final Listing listing;
    private final List<String> partitionColumns;
    private final Set<String> nestedTables;
    private final boolean hasGeneratedIceberg;

    /** @param hasGeneratedIceberg whether the {@code metadata} folder only mirrors the log */
    TableFolders(Listing listing, List<String> partitionColumns, boolean hasGeneratedIceberg) {
        this.listing = listing;
        this.partitionColumns = partitionColumns;
        this.nestedTables = listing.nestedTables();
        this.hasGeneratedIceberg = hasGeneratedIceberg;
    }

    /** Whether the file is in the log, or in the Iceberg metadata that mirrors it. */
    boolean isLog(String path) {
        return path.startsWith(DELTA_LOG + "/") || (hasGeneratedIceberg && isInIcebergFolder(path));
    }

    /** The shortcuts through which VACUUM would list, and delete at their targets. */
    long shortcutCount() {
        return listing.shortcuts().stream().filter(path -> !isLog(path + "/")).count();
    }

    /** Whether VACUUM passes over the file, for its own name or that of a folder. */
    boolean isHiddenFromVacuum(String path) {
        for (String name : path.split("/", -1)) {
            if (isHidden(name) && !name.startsWith(CHANGE_DATA) && !name.startsWith(INDEXES)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a Parquet file here that is not live counts as unreferenced. */
    boolean isPlaceOfData(String path) {
        for (String name : path.split("/", -1)) {
            if (isHidden(name)) {
                return false;
            }
        }
        return !isOtherTables(path);
    }

    /** Whether a writer of this table would put a file in that folder. */
    boolean isInOwnFolder(String path) {
        return !isOtherTables(path) && OWN_FOLDER.matcher(path).matches();
    }

    /** Whether the path alone shows that a writer of this table made the file. */
    boolean looksOwn(Entry file) {
        if (("/" + file.path()).contains("/" + INDEXES + "/")) {
            return !isOtherTables(file.path());
        }
        return isInOwnFolder(file.path())
                && (ParquetProbe.hasParquetSuffix(file.name())
                        || VECTOR_FILE.matcher(file.name()).matches());
    }

    private boolean isOtherTables(String path) {
        return Listing.isBelowAny(nestedTables, path)
                || (isInIcebergFolder(path) && listing.ownFormats().contains(TableFormat.ICEBERG));
    }

    private static boolean isInIcebergFolder(String path) {
        return path.startsWith(MetadataFolders.ICEBERG + "/");
    }

    private boolean isHidden(String name) {
        return (name.startsWith("_") || name.startsWith("."))
                && partitionColumns.stream().noneMatch(column -> name.startsWith(column + "="));
    }
}
