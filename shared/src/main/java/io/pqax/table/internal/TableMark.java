package io.pqax.table.internal;

import static io.pqax.table.internal.MetadataFolders.DELTA_LOG;
import static io.pqax.table.internal.MetadataFolders.HUDI;
import static io.pqax.table.internal.MetadataFolders.ICEBERG;
import static io.pqax.table.internal.MetadataFolders.PAIMON_SCHEMAS;
import static io.pqax.table.internal.MetadataFolders.SPARK_SINK;

import io.pqax.format.fields.labels.TableFormat;
import io.pqax.storage.Entry;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a file's path alone proves: that a folder is a table, with all that lies below it.
 *
 * @param folder relative to where the path starts; empty for that place itself
 */
public record TableMark(String folder, TableFormat format) {
    private static final Map<String, TableFormat> BY_HIDDEN_FOLDER =
            Map.of(DELTA_LOG, TableFormat.DELTA, SPARK_SINK, TableFormat.PARQUET, HUDI, TableFormat.HUDI);

    private static final Pattern PAIMON_SCHEMA = Pattern.compile("schema-\\d+");
    private static final Pattern DUCKLAKE_FILE = Pattern.compile("ducklake-[0-9a-f-]{36}(-delete)?\\.parquet");

    /** Null if the file marks no table. One folder can have the marks of several formats. */
    public static @Nullable TableMark of(String path) {
        int start = 0;
        for (int end; (end = path.indexOf('/', start)) >= 0; start = end + 1) {
            boolean isHidden = path.charAt(start) == '_' || path.charAt(start) == '.';
            TableFormat format = isHidden ? BY_HIDDEN_FOLDER.get(path.substring(start, end)) : null;
            if (format != null) {
                return new TableMark(before(start, path), format);
            }
        }
        if (MetadataFolders.isIcebergMetadataFile(path)) {
            return ifIn(ICEBERG, path, TableFormat.ICEBERG);
        }
        if (path.startsWith("schema-", start) && isNamed(PAIMON_SCHEMA, path)) {
            return ifIn(PAIMON_SCHEMAS, path, TableFormat.PAIMON);
        }
        return path.startsWith("ducklake-", start) && isNamed(DUCKLAKE_FILE, path)
                ? new TableMark(abovePartitions(parent(path)), TableFormat.DUCKLAKE)
                : null;
    }

    private static boolean isNamed(Pattern name, String path) {
        return name.matcher(Entry.nameOf(path)).matches();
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
