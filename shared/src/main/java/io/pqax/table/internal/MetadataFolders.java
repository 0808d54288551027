package io.pqax.table.internal;

import io.pqax.storage.Entry;
import java.util.Set;

/** Where table formats keep their metadata. Each reader must know the others' too, since one folder can hold both. */
public final class MetadataFolders {
    public static final String DELTA_LOG = "_delta_log";
    public static final String ICEBERG = "metadata";
    public static final String HUDI = ".hoodie";
    public static final String PAIMON_SCHEMAS = "schema";
    public static final String SPARK_SINK = "_spark_metadata";

    private static final Set<String> MARKING = Set.of(DELTA_LOG, ICEBERG, HUDI, PAIMON_SCHEMAS, SPARK_SINK);

    private MetadataFolders() {}

    /** Whether the files in a subfolder of this name may make its parent a table. {@link TableMark} decides. */
    public static boolean mayMarkTable(String name) {
        return MARKING.contains(name);
    }

    /** Whether a path, relative to a table, is in one of these folders. Their names are no data values. */
    public static boolean holds(String path) {
        return MARKING.contains(path.substring(0, Math.max(0, path.indexOf('/'))));
    }

    /** Whether a name, or the last name of a path, is that of an Iceberg metadata file. */
    public static boolean isIcebergMetadataFile(String path) {
        return (path.endsWith(".metadata.json") || path.endsWith(".metadata.json.gz"))
                && !Entry.nameOf(path).startsWith(".");
    }
}
