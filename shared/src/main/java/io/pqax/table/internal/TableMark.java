package io.pqax.table.internal;

import static io.pqax.table.internal.MetadataFolders.DELTA_LOG;
import static io.pqax.table.internal.MetadataFolders.HUDI;
import static io.pqax.table.internal.MetadataFolders.ICEBERG;
import static io.pqax.table.internal.MetadataFolders.PAIMON_SCHEMAS;
import static io.pqax.table.internal.MetadataFolders.SPARK_SINK;

import io.pqax.format.fields.TableFormat;
import io.pqax.storage.Entry;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a file's path alone proves: that a folder is a table, with all that lies below it.
 *
 * @param folder relative to where the path starts; empty for that place itself
 */
public record TableMark(String folder, TableFormat format) {
    private static final Pattern PAIMON_SCHEMA = Pattern.compile("schema-\\d+");
    private static final Pattern DUCKLAKE_FILE = Pattern.compile("ducklake-[0-9a-f-]{36}(-delete)?\\.parquet");

    /** Null if the file marks no table. One folder can have the marks of several formats. */
    public static @Nullable TableMark of(String path) {
        if (path.indexOf('_') >= 0) {
            int log = startOf(DELTA_LOG, path);
            if (log >= 0) {
                return new TableMark(before(log, path), TableFormat.DELTA);
            }
            int sink = startOf(SPARK_SINK, path);
            if (sink >= 0) {
                return new TableMark(before(sink, path), TableFormat.PARQUET);
            }
        }
        int hudi = startOf(HUDI, path);
        if (hudi >= 0) {
            return new TableMark(before(hudi, path), TableFormat.HUDI);
        }
        if (MetadataFolders.isIcebergMetadataFile(path)) {
            return ifIn(ICEBERG, path, TableFormat.ICEBERG);
        }
        if (isNamed("schema-", PAIMON_SCHEMA, path)) {
            return ifIn(PAIMON_SCHEMAS, path, TableFormat.PAIMON);
        }
        return isNamed("ducklake-", DUCKLAKE_FILE, path)
                ? new TableMark(abovePartitions(parent(path)), TableFormat.DUCKLAKE)
                : null;
    }

    /** Where the first folder of this name starts in the path; negative if there is none. */
    private static int startOf(String folder, String path) {
        for (int at = path.indexOf(folder); at >= 0; at = path.indexOf(folder, at + 1)) {
            if ((at == 0 || path.charAt(at - 1) == '/') && path.startsWith("/", at + folder.length())) {
                return at;
            }
        }
        return -1;
    }

    private static boolean isNamed(String prefix, Pattern name, String path) {
        return path.startsWith(prefix, path.lastIndexOf('/') + 1)
                && name.matcher(Entry.nameOf(path)).matches();
    }

    private static @Nullable TableMark ifIn(String metadataFolder, String path, TableFormat format) {
        String folder = parent(path);
        return Entry.nameOf(folder).equals(metadataFolder) ? new TableMark(parent(folder), format) : null;
    }

    private static String abovePartitions(String folder) {
        String above = folder;
        while (Entry.nameOf(above).indexOf('=') > 0) {
            above = parent(above);
        }
        return above;
    }

    private static String parent(String path) {
        return before(path.lastIndexOf('/') + 1, path);
    }

    private static String before(int nameStart, String path) {
        return path.substring(0, Math.max(0, nameStart - 1));
    }
}
