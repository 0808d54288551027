package io.pqax.table.internal;

import io.pqax.storage.Entry;

/** Where table formats keep their metadata. Each reader must know the others' too, since one folder can hold both. */
public final class MetadataFolders {
    public static final String DELTA_LOG = "_delta_log";
    public static final String ICEBERG = "metadata";
    public static final String HUDI = ".hoodie";
    public static final String PAIMON_SCHEMAS = "schema";
    public static final String SPARK_SINK = "_spark_metadata";

    private MetadataFolders() {}

    /** Whether a name, or the last name of a path, is that of an Iceberg metadata file. */
    public static boolean isIcebergMetadataFile(String path) {
        return (path.endsWith(".metadata.json") || path.endsWith(".metadata.json.gz"))
                && !Entry.nameOf(path).startsWith(".");
    }
}
