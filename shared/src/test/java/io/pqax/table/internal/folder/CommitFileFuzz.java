package io.pqax.table.internal.folder;

import io.pqax.table.internal.StoredParts;
import io.pqax.table.internal.delta.MemoryTable;

/** Any commit file of Spark's sink or of Databricks gives a snapshot whose bytes add up. */
public final class CommitFileFuzz {
    private CommitFileFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        for (String path : new String[] {"_spark_metadata/0", "day=1/_committed_1"}) {
            MemoryTable table = new MemoryTable()
                    .store("day=1/a-tid-1-0.parquet", "day=1/b-tid-2-0.parquet")
                    .put(path, input);
            StoredParts.assertAddUp(table.snapshot(), table.listing());
        }
    }
}
