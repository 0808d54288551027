package io.pqax.table.internal.delta;

/** Any commit gives a snapshot, at worst one with issues. */
public final class CommitFuzz {
    private CommitFuzz() {}

    public static void fuzzerTestOneInput(byte[] commit) {
        new MemoryTable()
                .create("{'add':{'path':'a.parquet','size':100}}")
                .store("a.parquet", "b.parquet", "day=1/c.parquet", TestLog.VECTOR_FILE)
                .put(MemoryTable.logFile(1, "json"), commit)
                .snapshot();
    }
}
